"""What the fixes import."""


def twice(x):
    return x * 2


def clean(x):
    return x
