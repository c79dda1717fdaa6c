"""What several pages share: tables, pupils, votes and tournaments, in one SQLite file.

Each page has a kernel of its own, so nothing here is held in memory for long.
"""
