"""How often a planted post by someone else is flagged, and how often a writer's own is."""

from pathlib import Path
from random import Random

from benchmarks.strength import set_aside
from ownhand.engine import Engine
from ownhand.style.flags import FEWEST_WORDS, Flag, flag_samples
from ownhand.text.sentences import count_words

_OWN, _PLANTED, _MOST_AUTHORS = 20, 2, 100


def report(corpora: Path, name: str) -> None:
    panel, random = Engine().panel, Random(0)
    texts = ([" ".join(post.rows) for post in author.posts] for author in set_aside(corpora, name))
    judged = ([post for post in posts if count_words(post) >= FEWEST_WORDS] for posts in texts)
    writers = [posts[:_OWN] for posts in judged if len(posts) >= _OWN][:_MOST_AUTHORS]
    caught, own_flags = 0, []
    for posts in writers:
        others = random.sample([other for other in writers if other is not posts], _PLANTED)
        flags = flag_samples([*posts, *map(random.choice, others)], panel)
        caught += sum(index >= _OWN for index in flags)
        own_flags += [flag for index, flag in flags.items() if index < _OWN]
    print(f"{name}: {len(writers)} profiles of {_OWN} own posts and {_PLANTED} planted")
    print(f"  planted posts flagged: {caught / (_PLANTED * len(writers)):.1%}")
    for flag in Flag:
        print(f"  own posts flagged “{flag}”: {own_flags.count(flag) / (_OWN * len(writers)):.1%}")
