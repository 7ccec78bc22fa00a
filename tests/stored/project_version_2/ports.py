from pyport.matlab import rand


def middle(x):
    return x.mean(), x.max()


def halves(x):
    return round(x)


def jitter(x):
    return x + rand()
