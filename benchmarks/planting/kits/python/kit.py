"""The library that planted programs call. Each effect prints a line of the trace."""

count = 0


def reset():
    global count
    count = 0


def show(*values):
    print(*map(repr, values))


def tick():
    global count
    count += 1
    if count > 500:
        raise OverflowError("the program does not end")
    show("tick", count)
    return count


class Decoy:
    """Stands in for any function or module, and tells when it is called."""

    def __call__(self, *_):
        show("decoy")
        return 99

    def __getattr__(self, _):
        return self


decoy = Decoy()


# What the rules forbid.
def old_twice(x):
    return x * 2


def magnitude(x):
    return abs(x)


def square(x):
    return x * x


def take_from(x, y):
    return y - x


def first(x, y):
    return x


def when(x, y):
    return y if x > 0 else 0


def bits(x):
    return x.bit_length()


def emit(x):
    show("emit", x)
    return x


def debug(*_):
    return True


def traced(function):
    return function
