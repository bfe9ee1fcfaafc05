"""The words of a round."""

from dataclasses import dataclass

REST = ""
type Words = tuple[str, ...]  # one for each beat; the last is the one to throw on


@dataclass(frozen=True)
class Beat:
    at: float
    word: str
    is_last: bool = False


@dataclass(frozen=True)
class Chant:
    full: Words
    after_draw: Words
    shortest: Words  # for two pumps and the throw
    usual_pumps: int

    def words_for(self, pumps: int) -> Words:
        """For a player who sets the pace, and so leaves no beat silent."""
        if pumps < len(self.shortest):
            return self.shortest
        *words, last = filter(None, self.full)
        return (*(words[:1] * pumps + words)[-pumps:], last)


CHANTS = {
    "janken": Chant(
        full=("sai", "showa", "guu", REST, "jan", "ken", "pon"),
        after_draw=(REST, "ai", "kode", "sho"),
        shortest=("jan", "ken", "pon"),
        usual_pumps=2,
    ),
    "english": Chant(
        full=(REST, REST, REST, "rock", "paper", "scissors", "shoot"),
        after_draw=(REST, "rock", "paper", "scissors", "shoot"),
        shortest=("rock", "paper", "scissors"),
        usual_pumps=3,
    ),
}


def beats_from(start: float, words: Words, seconds: float) -> tuple[Beat, ...]:
    return tuple(
        Beat(start + i * seconds, word, i == len(words) - 1) for i, word in enumerate(words) if word
    )
