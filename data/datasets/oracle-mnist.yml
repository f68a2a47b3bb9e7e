title: 'Oracle-MNIST: 3,000 scanned oracle-bone characters'
credit: Wang and Deng, Oracle-MNIST
licence: Apache-2.0
url: https://raw.githubusercontent.com/wm-bupt/oracle-mnist/b6cb263f84d39a8bbb94c5b806d846b600068924
files:
  data/oracle/t10k-images-idx3-ubyte.gz: ca5e631c21fdbf452f2af8cb410d8546456b4b9820881b8d77150767496bf099
  data/oracle/t10k-labels-idx1-ubyte.gz: e10758deebac47b5ce0a1fe87cea09d50cb797544ed7b7dbac61e5f709c074b0
