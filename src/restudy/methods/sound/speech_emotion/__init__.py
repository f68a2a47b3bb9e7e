"""Emotion from the sound of a voice, after Smerkol and Luštrek, scored on speakers that were never heard.

>>> corpus = simulate_corpus(speakers=3, takes=1, rng=0)
>>> guesses = cross_predict(corpus, logistic_regression())
>>> corpus.features.shape, bool((guesses == corpus.labels).mean() > 0.5)
((12, 130), True)
"""

from restudy.methods.sound.speech_emotion.corpus import Corpus, parse_name, quadrant, read_corpus
from restudy.methods.sound.speech_emotion.evaluation import cross_predict, logistic_regression
from restudy.methods.sound.speech_emotion.model import EmotionModel
from restudy.methods.sound.speech_emotion.network import EmotionNetwork
from restudy.methods.sound.speech_emotion.selection import select_features
from restudy.methods.sound.speech_emotion.simulator import simulate_corpus, simulate_voice, write_example
from restudy.methods.sound.speech_emotion.voice import RATE, Voice, describe_file, describe_utterance

__all__ = [
    "RATE",
    "Corpus",
    "EmotionModel",
    "EmotionNetwork",
    "Voice",
    "cross_predict",
    "describe_file",
    "describe_utterance",
    "logistic_regression",
    "parse_name",
    "quadrant",
    "read_corpus",
    "select_features",
    "simulate_corpus",
    "simulate_voice",
    "write_example",
]
