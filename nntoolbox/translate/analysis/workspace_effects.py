"""What ``load``, ``eval``, ``assignin`` and called scripts may do to a workspace's variables.

Where their text does not say, the workspace is *open*: any name may be a variable, and the
translated code asks at each use. Two things are assumed rather than proved, to keep ordinary ports
readable: that a data file holds the variables that it held when it was translated, and that the
computed part of ``eval(['net' num2str(k) ' = net;'])`` adds no statement. The running script checks
both, and stops by name if a variable would hide a function that it calls.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from nntoolbox.translate.analysis.known_functions import CALL_BY_NAME, CLEARERS, names
from nntoolbox.translate.analysis.name_usage import Facts
from nntoolbox.translate.analysis.program import IDENTIFIER, File, Program, Routine
from nntoolbox.translate.parsing import syntax
from nntoolbox.translate.parsing.parser import parse
from nntoolbox.translate.parsing.syntax import Expression
from nntoolbox.translate.problems import ScriptSyntaxError
from nntoolbox.translate.writing.python_names import name_for_data_file

# What stands for the computed parts of an evaluated text while it is parsed.
_NUMBER_GAP, _TEXT_GAP = "7070707", "UnknownText"
_CONVERSION = re.compile(r"%[-+ #0-9.]*([a-zA-Z])")
_MOVE_FILES = names("cd copyfile movefile unzip gunzip matfile")


class Effects(NamedTuple):
    """What a statement may do to variables, besides what it assigns by name."""

    certain: frozenset[str] = frozenset()  # variables that it makes
    possible: frozenset[str] = frozenset()  # variables that it may make, these included
    makes_others: bool = False  # it makes variables under computed names that no function has
    may_clear: bool = False
    is_assumed: bool = False  # the running script must check that nothing else hides a function
    is_open: bool = False


NO_EFFECTS = Effects()
ANY_EFFECTS = Effects(makes_others=True, may_clear=True, is_open=True)
_ANY_VARIABLES = ANY_EFFECTS._replace(may_clear=False)


def combined(effects: Iterable[Effects]) -> Effects:
    """What may happen if any of several statements run."""
    total = NO_EFFECTS
    for each in effects:
        flags = (a or b for a, b in zip(total[2:], each[2:], strict=True))
        total = Effects(frozenset(), total.possible | each.possible, *flags)
    return total


class EffectFinder:
    """Finds the effects of the calls in one program."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._of_routines: dict[Routine, Effects] = {}
        self.on_base = self._on_base()
        self.made_by_name = combined([self.on_base, *map(self.of_routine, program.routines)])

    def of_routine(self, routine: Routine) -> Effects:
        """What all the statements of a script or function may do."""
        if routine not in self._of_routines:
            self._of_routines[routine] = ANY_EFFECTS  # for a script that calls itself
            self._of_routines[routine] = self._of_block(routine.facts, routine.file)
        return self._of_routines[routine]

    def _of_block(self, facts: Facts, file: File) -> Effects:
        calls = facts.commands + [call for call in facts.calls if call[0] == "evalc"]
        return combined(self.of_statement(name, arguments, file) for name, arguments in calls)

    def of_statement(self, name: str, arguments: list[Expression], file: File) -> Effects:
        """What a call of this function or script does, when it is asked for no output."""
        if name in self.program.late_scripts:
            return ANY_EFFECTS
        if routine := self.program.resolve(name, file):
            return NO_EFFECTS if routine.node else self._of_script(routine)
        if name == "load":
            return self._of_load(arguments)
        if name in ("eval", "evalc"):
            return combined(self._of_text(each, file) for each in arguments)
        if name == "run":
            stem = (syntax.literal_texts(arguments) or [""])[0].removesuffix(".m")
            is_known = IDENTIFIER.fullmatch(stem) and self.program.resolve(stem, file)
            return self.of_statement(stem, [], file) if is_known else ANY_EFFECTS
        return NO_EFFECTS

    def _of_script(self, script: Routine) -> Effects:
        return self._with_own(script.facts, self.of_routine(script))

    def _with_own(self, facts: Facts, called: Effects) -> Effects:
        """The effects of a called script or of evaluated text, including its own assignments."""
        clears = not CLEARERS.isdisjoint(facts.reads)
        own = Effects(possible=frozenset(facts.assigned), makes_others=True, may_clear=clears)
        return combined([own, called])

    def _of_load(self, arguments: list[Expression]) -> Effects:
        options = [syntax.literal_texts([each]) or ["*"] for each in arguments[1:]]
        chosen = [word for (word,) in options if word not in ("-mat", "-ascii")]
        file = (syntax.literal_texts(arguments[:1]) or ["-"])[0]
        is_text_file = ["-ascii"] in options or _is_text_file(file)
        starts_with_file = bool(arguments) and not _starts_with_dash(arguments[0])
        are_names = all(IDENTIFIER.fullmatch(word) and not _has_gap(word) for word in chosen)
        if chosen and are_names and starts_with_file and not is_text_file:
            return Effects(frozenset(chosen), frozenset(chosen))
        if is_text_file and not file.startswith("-") and not _has_gap(file):
            only = frozenset([name_for_data_file(file)])
            return Effects(only, only)
        surroundings = self.program.surroundings
        if file.startswith("-") or _has_gap(file) or surroundings is None:
            return _ANY_VARIABLES
        present = surroundings.variables_in(file)
        saved = self._saved_in(file, arguments[0], must_precede=present is None)
        if saved is None or not _MOVE_FILES.isdisjoint(self.program.mentioned):
            return _ANY_VARIABLES
        held = frozenset(present or ())
        certain = frozenset() if saved or chosen else held
        return Effects(certain, held | saved, makes_others=bool(saved), is_assumed=True)

    def _saved_in(self, file: str, place: Expression, must_precede: bool) -> frozenset[str] | None:
        """The variables that the program may save in this file, or None if they are not known.

        A file that is not there yet is known only if a ``save`` comes before the `place` of its
        ``load``. Otherwise something else makes it.
        """
        saved: set[str] = set()
        is_made = False
        for routine in self.program.routines:
            has_passed_load = False
            for name, arguments in routine.facts.commands:
                has_passed_load |= any(each is place for each in arguments)
                target = syntax.literal_texts(arguments[:1])
                if name != "save" or (target and _stem(target[0]) != _stem(file)):
                    continue
                words = syntax.literal_texts(arguments[1:])
                if words is None or "-struct" in words or "-ascii" in words:
                    return None
                chosen = [word for word in words if not word.startswith("-")]
                if not (chosen and all(map(IDENTIFIER.fullmatch, chosen))):
                    chosen = sorted(routine.variables | self.program.starting_variables)
                    if routine is not self.program.main or self._borrows(routine, file):
                        return None
                saved.update(chosen)
                is_made |= bool(target) and not has_passed_load
        return None if must_precede and not is_made else frozenset(saved)

    def _borrows(self, routine: Routine, file: str) -> bool:
        """Whether a routine may get variables from anywhere but its own text and this file."""
        for name, arguments in routine.facts.commands:
            called = self.program.resolve(name, routine.file)
            if name in ("eval", "run") or (called and not called.node):
                return True
            words = syntax.literal_texts(arguments[:1]) or [""]
            if name == "load" and _stem(words[0]) != _stem(file):
                return True
        return self.program.reaches_base

    def _of_text(self, argument: Expression, file: File) -> Effects:
        """What evaluating a text may do."""
        text = _outline(argument)
        try:
            facts = Facts(parse(text).body)
        except ScriptSyntaxError:
            return ANY_EFFECTS
        # An unknown name may be a script's, and a name that starts with a gap may be any.
        runs_unknown = not all(self._is_known(name, file) for name, _ in facts.commands if name)
        if runs_unknown or any(name.startswith(_TEXT_GAP) for name in facts.assigned):
            return ANY_EFFECTS
        effects = self._with_own(facts, self._of_block(facts, file))
        possible = frozenset(each for name in effects.possible for each in self._meant_by(name))
        return effects._replace(possible=possible, is_assumed=effects.is_assumed or _has_gap(text))

    def _is_known(self, name: str, file: File) -> bool:
        is_variable = any(name in routine.variables for routine in file.routines)
        return is_variable or name in self.program.library or bool(self.program.resolve(name, file))

    def _meant_by(self, name: str) -> list[str]:
        """The name itself or, if a part of it is computed, the functions that it could hide."""
        if not _has_gap(name):
            return [name]
        pattern = re.compile(name.replace(_NUMBER_GAP, r"\d+").replace(_TEXT_GAP, r"\w*"))
        functions = [*self.program.library, *(each.name for each in self.program.routines)]
        return list(filter(pattern.fullmatch, functions))

    def _on_base(self) -> Effects:
        """What ``assignin`` and ``evalin`` may do to the main script's variables, at any time."""
        program, effects = self.program, []
        for routine in program.routines:
            facts = routine.facts
            calls = [call for call in facts.calls if call[0] in ("assignin", "evalin")]
            handles = facts.reads["assignin"] + facts.reads["evalin"] - len(calls)
            if handles or not facts.quoted_words.isdisjoint(("assignin", "evalin")):
                return ANY_EFFECTS
            for name, arguments in calls:
                if name == "evalin" and (name, arguments) in facts.commands:
                    effects += [self._of_text(each, routine.file) for each in arguments[1:]]
                elif name == "assignin":
                    variable = syntax.literal_texts(arguments[1:2])
                    effects.append(Effects(possible=frozenset(variable or ())))
                    effects += [ANY_EFFECTS] * (not variable)
        total = combined(effects)
        if total.is_assumed or total.may_clear or self.unseen_file_mentions("assignin", "evalin"):
            return ANY_EFFECTS
        return total

    def unseen_file_mentions(self, *words: str) -> bool:
        """Whether the program may call a file that was not translated, and that has such a word."""
        program = self.program
        calls = [call for routine in program.routines for call in routine.facts.calls]
        computes_name = any(
            name in CALL_BY_NAME and arguments and not _is_plain_function(name, arguments[0])
            for name, arguments in calls
        )
        if program.surroundings is None or not (computes_name or program.late_files):
            return False
        return program.surroundings.others_mention(words, [file.source for file in program.files])


def _is_plain_function(caller: str, argument: Expression) -> bool:
    """Whether an argument names a function in a way that the program has followed."""
    if isinstance(argument, syntax.Text | syntax.String):
        return caller != "run"
    return isinstance(argument, syntax.Lambda | syntax.HandleTo)


def _outline(node: Expression) -> str:
    """The text that an expression gives, with a placeholder for each part that is computed."""
    match node:
        case syntax.Text(text) | syntax.String(text):
            return text
        case syntax.Matrix([row]) | syntax.Paren(syntax.Name("strcat"), row):
            return "".join(map(_outline, row))
        case syntax.Paren(syntax.Name("num2str" | "int2str"), [_]):
            return _NUMBER_GAP
        case syntax.Paren(syntax.Name("sprintf"), [syntax.Text(form), *_]) if "\\" not in form:
            return _CONVERSION.sub(lambda m: _TEXT_GAP if m[1] in "sc" else _NUMBER_GAP, form)
    return _TEXT_GAP


def _has_gap(text: str) -> bool:
    return _NUMBER_GAP in text or _TEXT_GAP in text


def _starts_with_dash(node: Expression) -> bool:
    return (syntax.literal_texts([node]) or [""])[0].startswith("-")


def _is_text_file(file: str) -> bool:
    return file.lower().endswith((".txt", ".dat", ".csv", ".data"))


def _stem(file: str) -> str:
    return re.split(r"[/\\]", file.lower())[-1].removesuffix(".mat")
