"""What every card game needs: cards, moves, history, files and codes."""
