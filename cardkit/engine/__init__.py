"""The rules of any card game, carried out. Read it in this order:

    cards, moves, places    what a game is played with
    position                the table that a rule reads and changes
    rules                   what a game says and does; `cardkit.Game` is built on it
    kit                     deals, lists the legal moves, and makes one or refuses it
    history                 the moves so far, each with the state that it left
    events, views           what each seat saw happen, and what it knows now
    rulebook, chance, errors

`Game.play` hands a move to `History.play`, which has `Kit.legal_move` look for it among those that
`allowed` gave. `Kit.step` then calls the game's `do_KIND` and `ending`, and the position is frozen.
"""
