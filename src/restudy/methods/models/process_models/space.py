"""The candidate models that an incomplete model allows: a tree of open choices among process forms."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from restudy.errors import InputError
from restudy.methods.models.process_models.expressions import names_in, substitute
from restudy.methods.models.process_models.language import Block, Document, Equation

MAX_NESTING = 20
MAX_FORMS = 20_000
MAX_CANDIDATES = 10**9
AGGREGATIONS = ("sum", "product", "average", "min", "max", "minimum", "maximum")

#: The form that each process takes, by the process's name.
Candidate = dict[str, str]
Properties = dict[str, dict[str, Any]]
Arguments = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Form:
    """One way for a process to act, with the model's own names filled in."""

    name: str
    family: str
    constants: Properties
    equations: list[Equation]
    nested: list["Process"]


@dataclass(frozen=True)
class Process:
    """A process of the model, the entities that it joins, and the forms that it may take."""

    name: str
    arguments: Arguments
    forms: dict[str, Form]


class ModelSpace:
    """Every model that can be made by giving each process of a model one of its forms in a library.

    A template with descendants is abstract, and its forms are the descendants that have none. Inheritance
    and nesting may go 20 deep, and there may be a billion candidates.

    Attributes
    ----------
    count
        The number of candidates.
    variables, constants
        The properties of each entity's variables and constants, by names such as ``tank1.height``.
    """

    def __init__(self, library: Document, model: Document) -> None:
        self.library, self.model = library, model
        self.variables: Properties = {}
        self.constants: Properties = {}
        self._lines = {name: self._line(name, library.processes) for name in library.processes}
        self._leaves = sorted(
            set(self._lines) - {block.parent for block in library.processes.values()},
            key=list(self._lines).index,
        )
        self._names: dict[tuple[Any, ...], str] = {}
        self._taken = {*model.processes, *model.entities}
        self._forms = 0
        for entity in model.entities.values():
            self._add_entity(entity)
        self.processes = [self._declared(block, 0) for block in self._outermost()]
        self.count = _count(self.processes)
        if self.count > MAX_CANDIDATES:
            raise InputError(
                f"{model.source} allows about 10^{math.log10(self.count):.0f} candidate models, over the "
                f"limit of {MAX_CANDIDATES:,}. Name the form of the processes that you are sure of."
            )

    def candidates(self) -> Iterator[Candidate]:
        """Yield every candidate."""
        return _candidates(self.processes)

    def draw(self, rng: int | np.random.Generator, keep: Mapping[str, str] | None = None) -> Candidate:
        """Choose forms at random, except those in ``keep``."""
        generator, candidate, waiting = np.random.default_rng(rng), {}, self.processes[::-1]
        while waiting:
            process = waiting.pop()
            form = (keep or {}).get(process.name, "")
            if form not in process.forms:
                form = list(process.forms)[generator.integers(len(process.forms))]
            candidate[process.name] = form
            waiting += process.forms[form].nested[::-1]
        return candidate

    def active(self, candidate: Candidate) -> list[tuple[Process, Form]]:
        """List a candidate's processes with their forms, each before those nested in it."""
        chosen, waiting = [], self.processes[::-1]
        while waiting:
            process = waiting.pop()
            chosen.append((process, form := process.forms[candidate[process.name]]))
            waiting += form.nested[::-1]
        return chosen

    def label(self, candidate: Candidate) -> str:
        """Name a candidate by the forms that were open to choice."""
        chosen = [(process, form) for process, form in self.active(candidate) if len(process.forms) > 1]
        families = [form.family for _, form in chosen]
        names = [
            f"{p.name}: {form.name}" if families.count(form.family) > 1 else form.name for p, form in chosen
        ]
        return " + ".join(names) or str(self.model.name)

    def _line(self, name: str, templates: dict[str, Block]) -> list[Block]:
        """List a template's ancestors from the eldest, and then itself."""
        line = [templates[name]]
        while parent := line[0].parent:
            self.library.require(parent, templates, "template")
            if len(line) > MAX_NESTING:
                self.library.refuse(parent, f"inheritance runs in a circle, or over {MAX_NESTING} deep")
            line.insert(0, templates[parent])
        return line

    def _is_kind(self, template: str, ancestor: str) -> bool:
        return any(block.name == ancestor for block in self._lines[template])

    def _add_entity(self, entity: Block) -> None:
        self.model.require(entity.parent or entity.name, self.library.entities, "entity template")
        line = self._line(entity.parent or entity.name, self.library.entities)
        # A variable that the model lists without a role is an input.
        listed = {name: {"role": "exogenous"} | given for name, given in entity.vars.items()}
        self.variables |= self._merge(entity.name, [block.vars for block in line], listed)
        self.constants |= self._merge(entity.name, [block.consts for block in line], entity.consts)
        for given in listed.values():
            self.model.require(given["role"], ("endogenous", "exogenous"), "role")
        for given in (given for block in line for given in block.vars.values()):
            self.library.require(given.get("aggregation", "sum"), AGGREGATIONS, "aggregation")

    def _merge(self, owner: str, inherited: list[Properties], given: Properties) -> Properties:
        declared = {name: item for level in inherited for name, item in level.items()}
        for name in given:
            self.model.require(name, declared, f"declaration in the template of {owner} of")
        return {f"{owner}.{name}": item | given.get(name, {}) for name, item in declared.items()}

    def _outermost(self) -> list[Block]:
        blocks, inner = self.model.processes, set()
        for name, _ in (entry for block in blocks.values() for entry in block.processes):
            self.model.require(name, [*blocks, *self._lines], "process or template")
            if name in inner and name in blocks:
                self.model.refuse(name, f"{name} is nested in two processes")
            inner.add(name)
        for block in blocks.values():
            self.model.require(block.parent or "", self._lines, "process template")
        outermost = [block for name, block in blocks.items() if name not in inner]
        if not outermost:
            raise InputError(f"{self.model.source} has no process that stands by itself.")
        return outermost

    def _arguments(self, block: Block) -> Arguments:
        groups = [group if isinstance(group, list) else [group] for group in block.arguments]
        for entity in itertools.chain(*groups):
            self.model.require(entity, self.model.entities, "entity")
        return tuple(tuple(map(str, group)) for group in groups)

    def _declared(self, block: Block, depth: int) -> Process:
        return self._process(block, self._arguments(block), depth)

    def _process(self, block: Block, arguments: Arguments, depth: int) -> Process:
        template = block.parent or ""
        if depth > MAX_NESTING:
            self.library.refuse(self._lines[template][-1].name, f"processes nest over {MAX_NESTING} deep")
        lines = [self._lines[leaf] for leaf in self._leaves if self._is_kind(leaf, template)]
        for name in block.consts:
            known = [name for line in lines for level in line for name in level.consts]
            self.model.require(name, known, f"constant of {template} named")
        forms = [self._form(block, line, arguments, depth) for line in lines if self._takes(line, arguments)]
        if not forms:
            wanted = ", ".join(kind for level in lines[0] for _, kind, _ in level.arguments)
            self.model.refuse(block.name, f"the entities of {block.name} do not fit {template}({wanted})")
        return Process(str(block.name), arguments, {form.name: form for form in forms})

    def _takes(self, line: list[Block], arguments: Arguments) -> bool:
        parameters = [parameter for level in line for parameter in level.arguments]
        for (_, kind, sizes), group in zip(parameters, arguments, strict=False):
            self.library.require(kind, self.library.entities, "entity template")
            least, most = sizes or (1, 1)
            templates = [self.model.entities[entity].parent or entity for entity in group]
            kinds = [[level.name for level in self._line(name, self.library.entities)] for name in templates]
            if not least <= len(group) <= most or any(kind not in names for names in kinds):
                return False
        return len(parameters) == len(arguments)

    def _form(self, block: Block, line: list[Block], arguments: Arguments, depth: int) -> Form:
        names = [name for level in line for name, _, _ in level.arguments]
        scope = dict(zip(names, arguments, strict=True))
        inherited = [level.consts for level in line]
        given = {name: item for name, item in block.consts.items() if any(name in own for own in inherited)}
        constants = self._merge(block.name, inherited, given)
        equations = [
            self._bind(equation, inner, block.name, constants)
            for level in line
            for equation in level.equations
            for inner in self._scopes([equation.target, *names_in(equation.formula)], scope)
        ]
        uses = []
        for template, words in (use for level in line for use in level.processes):
            self.library.require(template, self._lines, "process template")
            if any(isinstance(word, list) for word in words or []):
                self.library.refuse(template, "a nested process takes the names of parameters, not lists")
            for inner in self._scopes(words or [], scope):
                uses.append((template, tuple(self._entities(word, inner) for word in words or [])))
        nested = self._nest(block, uses, depth + 1)
        return Form(str(line[-1].name), str(line[0].name), constants, equations, nested)

    def _scopes(self, words: Sequence[str], scope: dict[str, Any]) -> Iterator[dict[str, Any]]:
        """Yield the scope once for each member of the sets that ``<member:set>`` runs through."""
        loops = {}
        for word in words:
            member, _, group = word.partition(".")[0].partition(":")
            if group:
                self.library.require(word, scope, "parameter", group)
                loops[member] = scope[group]
        self._forms += math.prod(map(len, loops.values()))
        if self._forms > MAX_FORMS:
            raise InputError(f"{self.model.source} unfolds into over {MAX_FORMS:,} equations and processes.")
        for members in itertools.product(*loops.values()):
            yield scope | {name: (entity,) for name, entity in zip(loops, members, strict=True)}

    def _entities(self, word: str, scope: dict[str, Any]) -> tuple[str, ...]:
        name = word.partition(".")[0].partition(":")[0]
        self.library.require(word, scope, "parameter", name)
        return scope[name]

    def _bind(self, equation: Equation, scope: dict[str, Any], owner: str, constants: Properties) -> Equation:
        known = self.variables.keys() | self.constants.keys() | constants.keys()

        def resolve(word: str) -> str:
            entities = self._entities(word, scope) if "." in word else (owner,)
            if len(entities) != 1:
                self.library.refuse(word, f"{word} speaks of a set. Run through it, as in <member:set>.name")
            name = f"{entities[0]}.{word.split('.', 1)[-1]}"
            self.library.require(word, known, "variable or constant", name)
            return name

        target = resolve(equation.target)
        self.library.require(equation.target, self.variables, "variable", target)
        return Equation(target, equation.is_rate, substitute(equation.formula, resolve))

    def _nest(self, block: Block, uses: list[tuple[str, Arguments]], depth: int) -> list[Process]:
        """Fill a template's nested processes with those that the model lists, and leave the rest open."""
        listed = sorted((name for name, _ in block.processes), key=lambda n: n not in self.model.processes)
        nested = []
        for place, use in enumerate(uses):
            entry = next((name for name in listed if self._fills(name, *use)), None)
            if entry is not None:
                listed.remove(entry)
            if entry in self.model.processes:
                nested.append(self._declared(self.model.processes[entry], depth))
            else:
                name = self._name(block.name, uses[:place].count(use), *use)
                nested.append(self._process(Block(name, entry or use[0]), use[1], depth))
        if listed:
            self.model.refuse(listed[0], f"{block.name} has no place for a nested {listed[0]}")
        return nested

    def _fills(self, entry: str, template: str, arguments: Arguments) -> bool:
        if block := self.model.processes.get(entry):
            same = list(map(set, self._arguments(block))) == list(map(set, arguments))
            return same and self._is_kind(block.parent or "", template)
        return self._is_kind(entry, template)

    def _name(self, owner: str, repeat: int, template: str, arguments: Arguments) -> str:
        """Name an open nested process, alike under every form of its owner."""
        key = (owner, repeat, template, arguments)
        if key not in self._names:
            names = (f"{template[0].lower()}{template[1:]}{number}" for number in itertools.count(1))
            self._names[key] = next(name for name in names if name not in self._taken)
            self._taken.add(self._names[key])
        return self._names[key]


def _count(processes: Sequence[Process]) -> int:
    return math.prod(sum(_count(form.nested) for form in process.forms.values()) for process in processes)


def _candidates(processes: Sequence[Process]) -> Iterator[Candidate]:
    choices = [
        [
            {process.name: name} | inner
            for name, form in process.forms.items()
            for inner in _candidates(form.nested)
        ]
        for process in processes
    ]
    for parts in itertools.product(*choices):
        yield {name: form for part in parts for name, form in part.items()}
