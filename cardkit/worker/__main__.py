"""The kernel on a pipe, for building a site: a request a line, and a reply a line."""

import sys

from .kernel import Kernel

if __name__ == "__main__":
    kernel = Kernel(sys.argv[1])
    requests, sys.stdin = sys.stdin, None  # as in a browser, nobody can answer `input()`
    for request in requests:
        print(kernel.answer(request), flush=True)
