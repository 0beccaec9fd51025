"""The message that an agent is sent: a case through its template, after any examples."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import islice
from typing import Any

from steelyard.errors import InputError
from steelyard.records import FACETS, Case
from steelyard.transforms.options import OPTION_COLUMNS, options_of


class Template:
    """A case's text is only ever a value here. Its target and checks are not within reach."""

    def __init__(self, text: str | None, file: str, other_columns: Collection[str]) -> None:
        self._template: Any = None
        self._place = f"The template for {file}"
        self.columns = [name for name in OPTION_COLUMNS if name in other_columns]
        """The columns beside `input` that change the question."""
        if text is not None:
            self._compile(text, {"input", "options", *FACETS, *other_columns})

    def _compile(self, text: str, known: set[str]) -> None:
        import jinja2
        from jinja2 import meta, sandbox

        environment = sandbox.ImmutableSandboxedEnvironment(undefined=jinja2.StrictUndefined)
        try:
            used = meta.find_undeclared_variables(environment.parse(text))
            self._template = environment.from_string(text)
        except jinja2.TemplateSyntaxError as error:
            raise InputError(f"{self._place}, line {error.lineno}: {error.message}.") from None
        if "input" not in used:
            raise InputError(f"{self._place} never shows the question. Put {{{{ input }}}} in it.")
        if unknown := sorted(used - known):
            raise InputError(
                f'{self._place} uses "{unknown[0]}", which an agent cannot be shown. '
                f"It may use: {', '.join(sorted(known))}."
            )
        self.columns = sorted({*self.columns, *used} - {"input"})

    def values(self, case: Case) -> dict[str, Any]:
        values = {
            name: getattr(case, name) if name in FACETS else case.metadata.get(name)
            for name in self.columns
        }
        if "options" in values or "choices" in values:
            listed = options_of(case.metadata)
            values["options"] = _listing(listed) if listed else values.get("options")
        return {name: "" if value is None else value for name, value in values.items()}

    def question(self, case: Case) -> str:
        if self._template is None:
            options = options_of(case.metadata) if self.columns else None
            is_shown = not options or all(
                re.search(rf"\b{letter}\W{{1,3}}{re.escape(text)}", case.input)
                for letter, text in options.items()
            )
            return case.input if is_shown else f"{case.input}\n\n{_listing(options or {})}"
        try:
            return str(self._template.render(self.values(case), input=case.input))
        except Exception as error:
            raise InputError(f"{self._place} fails on row {case.source_row}: {error}.") from None


def _listing(options: Mapping[str, str]) -> str:
    return "\n".join(f"{letter}. {text}" for letter, text in options.items())


def with_examples(
    cases: Sequence[Case],
    pool: Sequence[Case],
    shots: int,
    alike: Mapping[str, Collection[str]],
    file: str,
) -> list[str]:
    """Each case's prompt after `shots` worked examples, none of them the case or one `alike` it.

    Every case takes the first examples of one fixed order that it may, so prompts differ as
    little as they can, and are the same in every run and for every agent.
    """
    usable = [case for case in pool if case.target and not case.files and not case.turns]
    usable.sort(key=lambda example: example.input_digest)
    prompts = []
    for case in cases:
        barred = alike.get(case.input_digest, ())
        allowed = (e for e in usable if e.input_digest != case.input_digest)
        chosen = list(islice((e for e in allowed if e.input_digest not in barred), shots))
        if len(chosen) < shots:
            raise InputError(
                f"{file}: row {case.source_row} has only {len(chosen)} examples with a target that "
                f"are not the case itself or nearly so, and `shots` is {shots}. "
                "Lower it, or give a file of `examples`."
            )
        worked = [f"Question: {e.prompt}\nAnswer: {e.raw_target or e.target}" for e in chosen]
        prompts.append("\n\n".join([*worked, f"Question: {case.prompt}\nAnswer:"]))
    return prompts
