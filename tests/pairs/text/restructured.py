from collections import Counter, namedtuple

Entry = namedtuple("Entry", "word count")


def word_counts(text):
    words = [word.strip(".,!") for word in text.lower().split()]
    tally = Counter(sorted(words))
    ranked = [Entry(*pair) for pair in tally.most_common()]
    return ranked, f"{len(words)} words, 最多: {ranked[0].word}"
