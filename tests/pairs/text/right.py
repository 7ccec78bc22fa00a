import re

import numpy as np


def word_counts(text):
    words = text.lower().split(" ")
    words = [re.sub("[.,!]", "", word) for word in words]
    vocabulary = sorted(set(words))
    counts = np.zeros(len(vocabulary))
    for i in range(len(vocabulary)):
        counts[i] = words.count(vocabulary[i])
    order = np.argsort(-counts, kind="stable")
    ranked = []
    for i in range(len(order)):
        ranked.append({"word": vocabulary[order[i]], "count": counts[order[i]]})
    summary = f"{len(words)} words, 最多: {ranked[0]['word']}"
    return ranked, summary
