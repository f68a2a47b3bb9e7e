title: Points of interest from French Wikivoyage, October 2016
credit: Wikivoyage contributors; extracted by the wikivoyage-listings project
licence: CC BY-SA 3.0, as Wikivoyage content; this copy states no terms of its own
url: https://raw.githubusercontent.com/wikivoyage/wikivoyage.github.io/ca7beff6d520938861a4a2c1373c6cb62ba00ea2
files:
  wikivoyage-listings-fr.osmand.gpx: b444f32613a25d61818e8c9e0ad536a2229b871b6791374092bbb21bb23a7a7a
