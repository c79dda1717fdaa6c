"""A game from several cells, as one file."""

from cardkit.worker.standalone import last_class_in

CELLS = [
    "import cardkit, json\nimport math\nSIZE = 3\nprint(SIZE)",
    "@cardkit.register\nclass Base(cardkit.Game):\n    size = SIZE  # cards\ncardkit.Table(Base())",
    "class Other: ...\nclass MyGame(Base): ...\nMyGame.size = 4\ncardkit.check(MyGame)",
]


def test_it_has_what_the_last_class_uses_and_registers_only_that():
    name, text = last_class_in(CELLS)
    assert name == "my_game"
    assert text.split("\n\n\n") == [
        "import cardkit, json",
        "SIZE = 3",
        "class Base(cardkit.Game):\n    size = SIZE  # cards",
        "@cardkit.register\nclass MyGame(Base): ...",
        "MyGame.size = 4\n",
    ]
