"""Reads `human-games.csv`: Brockbank and Vul's games of people against bots (CC0)."""

import csv
from pathlib import Path

# The person's hand and the bot's, as indices of rock, paper, scissors.
type Game = list[tuple[int, int]]


def read_games(file: Path, *, odd: bool) -> list[Game]:
    with file.open(newline="", encoding="utf-8") as stream:
        rows = [row for row in csv.DictReader(stream) if int(row["game"]) % 2 == odd]
    return [
        [
            ("RPS".index(player), "RPS".index(other))
            for player, other in zip(row["player"], row["other"], strict=True)
            if "-" not in (player, other)
        ]
        for row in rows
    ]
