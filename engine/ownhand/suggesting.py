"""The story of a suggestion: learn a voice, have the language model read it, and write on."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from ownhand.arguments import as_style, as_text
from ownhand.errors import InputError, ModelError
from ownhand.models.server import fell_back
from ownhand.privacy.leaks.finder import private_spans
from ownhand.progress import Checkpoint, stages, unwatched
from ownhand.revise.settings import Settings
from ownhand.revising import Revising
from ownhand.style.style import Source, Style
from ownhand.suggest.adapted import Adapted
from ownhand.suggest.continuing import continuation, revised, sentences_in
from ownhand.suggest.decoding import offers, suggestions
from ownhand.suggest.limits import Lists
from ownhand.suggest.own_server import written_on
from ownhand.suggest.suggestion import Suggestion
from ownhand.suggest.voice import Voice, learn_voice
from ownhand.toolkit import Story, or_on_cpu

_CONTINUING = Settings("quick", strength=0.8)
"""Stronger than Rewrite, since the words are not yet the user's."""


class Suggesting(Story):
    @or_on_cpu
    def voice(
        self, sources: Sequence[Source], lists: Lists, checkpoint: Checkpoint = unwatched
    ) -> Voice:
        """What suggestions need of a writer. It is much quicker to learn than a Style."""
        encoder = self.tools.panel.scorers["encoder"]
        return learn_voice(sources, encoder, lists, private_spans, checkpoint)

    def voice_of(self, me: Style | None, lists: Lists, checkpoint: Checkpoint = unwatched) -> Voice:
        if me is None:
            return self.voice((), lists, checkpoint)
        voices = self.tools.voices
        if as_style(me) not in voices or voices[me].lists != lists:
            voices[me] = self.voice(me.sources, lists, checkpoint)
        return voices[me]

    def adapted(self, voice: Voice) -> Adapted:
        adapted = self.tools.last_adapted
        if adapted is None or adapted.voice is not voice:
            self.tools.last_adapted = adapted = Adapted(self.tools.models.language, voice)
        return adapted

    @or_on_cpu
    def read_samples(self, voice: Voice, checkpoint: Checkpoint = unwatched) -> None:
        """Have the language model read the samples, ahead of the first key."""
        adapted = self.adapted(voice)
        list(offers(adapted, adapted.prompt(""), checkpoint))

    @or_on_cpu
    def next_words(
        self, prefix: str, voice: Voice, count: int, checkpoint: Checkpoint = unwatched
    ) -> list[Suggestion]:
        """The best first."""
        if count < 1:
            raise InputError("Ask for one suggestion or more.")
        prefix = as_text(prefix)
        if not (voice.phrases.is_empty or self.tools.models.has("suggest")):
            return voice.suggest(prefix, count)
        adapted = self.adapted(voice)
        return suggestions(adapted, adapted.prompt(prefix), count, checkpoint=checkpoint)

    @or_on_cpu
    def offer(
        self,
        prefix: str,
        voice: Voice,
        show: Callable[[str], object],
        checkpoint: Checkpoint = unwatched,
    ) -> None:
        """Call `show` with the editor's grey text, if any is worth it, and again as it grows."""
        adapted = self.adapted(voice)
        for added in offers(adapted, adapted.prompt(prefix), checkpoint):
            show(added)

    @or_on_cpu
    def write_on(
        self,
        prefix: str,
        voice: Voice,
        me: Style | None,
        length: str,
        seed: int | None,
        checkpoint: Checkpoint = unwatched,
        show: Callable[[str], object] | None = None,
    ) -> str:
        """Continue. `me` is the style of `voice`, toward which the text is revised.

        `show` gets the words so far, before they are revised.
        """
        count, prefix, tools = sentences_in(length), as_text(prefix), self.tools
        added, random, stage = "", Random(seed), stages(checkpoint, writing=4, revising=1)
        if tools.server:
            try:
                added = written_on(
                    tools.server, prefix, count, voice.limits, random, stage["writing"]
                )
            except ModelError as error:
                tools.notify(fell_back(error))
        if not added:
            adapted = Adapted(tools.models.continuing, voice)
            added = continuation(adapted, prefix, count, random, show, stage["writing"])
        if me is None:
            return added
        settings = replace(_CONTINUING, seed=seed, locked=voice.lists.keep)
        rewrite = Revising(tools).reviser(me, settings, stage["revising"]).rewrite
        return revised(prefix, added, voice, lambda t: rewrite([t], stage["revising"])[0].edits)
