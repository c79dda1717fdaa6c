def pytest_addoption(parser):
    parser.addoption("--walk", type=int, default=20, help="steps a page, in the random walk")
    parser.addoption("--walk-seed", default="1", help="which random walk")
