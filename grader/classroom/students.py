"""Draw up the class list: whose each hand-in is, going by the roster and the groups."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from grader.classroom.groups import Member
from grader.classroom.handins import unused_key
from grader.classroom.lookup import Lookup
from grader.classroom.records import Work
from grader.classroom.roster import Person
from grader.classroom.sheet import UNDECODED, letters
from grader.errors import InputError
from grader.render.marks import label


@dataclass
class Student:
    """A line of the gradebook."""

    key: str
    name: str
    work: Work | None = None  # their own hand-in, or their group's
    person: Person | None = None  # their entry in the roster
    group: str = ""
    problem: str = ""  # why none of their group's hand-ins counts for them

    @property
    def ids(self) -> list[str]:
        """A student may go by the roster's id until work arrives under another name."""
        return [self.key, self.person.key] if self.person else [self.key]

    def __str__(self) -> str:
        return label(self.key, self.name)


@dataclass
class ClassList:
    """Everyone whom a hand-in, the roster or a group names."""

    students: list[Student] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    misfits: list[str] = field(default_factory=list)  # rows of the groups sheet that fit no one
    _lookup: Lookup = field(default_factory=Lookup)
    _keys: set[str] = field(default_factory=set)

    def add(self, student: Student) -> Student:
        """Add a student, under a key that nobody else has."""
        student.key = unused_key(student.key, self._keys)
        self._keys.add(student.key)
        logins = [*student.ids, *(student.person.logins if student.person else ())]
        self._lookup.add(len(self.students), id=student.key, logins=logins, name=student.name)
        self.students.append(student)
        return student

    def find(self, text: str) -> list[Student]:
        """Those whom an id, a login or a whole name fits."""
        return [self.students[position] for position in sorted(self._lookup.find(text))]

    def groups(self) -> dict[str, list[Student]]:
        """The members of each group, by the letters of its name."""
        members = defaultdict(list)
        for student in self.students:
            if student.group:
                members[letters(student.group)].append(student)
        return dict(members)


def draw_up(works: Iterable[Work], people: list[Person], members: list[Member]) -> ClassList:
    """Give each hand-in to its student, or to the members of its group. Nothing is guessed."""
    group_names = {letters(person.group) for person in people if person.group}
    group_names |= {letters(member.group) for member in members}
    group_names -= {letters(member.student) for member in members}
    individual, by_group = [], defaultdict(list)
    for work in works:
        if letters(work.name) in group_names:
            by_group[letters(work.name)].append(work)
        else:
            individual.append(work)
    class_list = ClassList()
    _add_individuals(class_list, individual, people)
    _join_groups(class_list, members, has_roster=bool(people))
    in_sheet = {letters(member.group) for member in members}
    for name, group in class_list.groups().items():
        handed_in = by_group.pop(name, [])
        # A roster's group may only be a tutorial, so there a member's work stays their own.
        if not handed_in and name in in_sheet:
            handed_in = [student.work for student in group if student.work]
        _share(handed_in, group)
    for handed_in in by_group.values():  # every row of their group was a misfit
        for work in handed_in:
            class_list.add(Student(work.student, work.name, work))
    return class_list


def require_fit(class_list: ClassList) -> None:
    """Refuse a groups sheet with a row that fits nobody, or several."""
    if class_list.misfits:
        raise InputError("\n".join(class_list.misfits))


def _add_individuals(class_list: ClassList, works: list[Work], people: list[Person]) -> None:
    candidates = _candidates(works, people)
    claims = defaultdict(list)
    for work in works:
        if len(found := candidates[work.student]) == 1:
            claims[min(found)].append(work.student)
    for work in works:
        student = Student(work.student, work.name, work)
        found = candidates[work.student]
        if len(found) > 1:
            fits = " and ".join(_label(people[position]) for position in sorted(found))
            class_list.notes.append(f"{student} is not in the upload: it fits {fits} equally.")
        elif found and len(claims[min(found)]) == 1:
            student.person = person = people[min(found)]
            student.group = person.group
            if person.name and UNDECODED not in person.name:
                student.name = person.name
        class_list.add(student)
    for position, person in enumerate(people):
        if position not in claims:
            class_list.add(Student(person.key, person.name, person=person, group=person.group))
        elif len(claims[position]) > 1:
            rivals = " and ".join(claims[position])
            class_list.notes.append(f"{_label(person)} is left as it was: {rivals} fit it equally.")


def _candidates(works: list[Work], people: list[Person]) -> dict[str, set[int]]:
    """The positions of the people whom each hand-in fits."""
    lookup = Lookup()
    for position, person in enumerate(people):
        lookup.add(position, id=person.id, logins=person.logins, name=person.name)
    candidates = {}
    for work in works:
        found = {each for each in lookup.by_id(work.student) if not _is_team(work, people[each])}
        if found and work.name == work.student:  # a folder called 11 may mean any kind of id
            found = found | lookup.by_login(work.student)
        candidates[work.student] = found
    taken = set().union(*candidates.values())
    for work in works:
        if candidates[work.student]:
            continue
        found = lookup.by_login(work.student) or lookup.by_login(work.name)
        # Where the others match by id, an unknown id is somebody else of the same name.
        if not found and not (taken and work.student.isdigit()):
            found = lookup.by_name(work.name)
        if not found <= taken:
            candidates[work.student] = found
    return candidates


def _is_team(work: Work, person: Person) -> bool:
    """Where the roster has teams, a folder's number may be that of a team which it lacks."""
    is_own_name = work.name == work.student or letters(person.name) in letters(work.name)
    return bool(person.group) and not is_own_name


def _join_groups(class_list: ClassList, members: list[Member], *, has_roster: bool) -> None:
    joined: dict[str, str] = {}
    for member in members:
        found = class_list.find(member.student) or class_list.find(member.name)
        if not found and not has_roster:
            found = [class_list.add(Student(member.student, member.name or member.student))]
        if len(found) != 1:
            class_list.misfits.append(f"{member.place}: {misfit(member.student, found)}")
        elif joined.setdefault(found[0].key, member.group) != member.group:
            other = joined[found[0].key]
            class_list.misfits.append(f"{member.place}: {found[0]} is in {other} already.")
        else:
            found[0].group = member.group


def misfit(text: str, found: list[Student]) -> str:
    """Why `text` does not name one student."""
    if UNDECODED in text:
        return f'"{text}" has letters that cannot be read. Save the sheet as CSV UTF-8.'
    if not found:
        return f'there is no student "{text}" in the class. Give an id, a login or a whole name.'
    return f'"{text}" fits {" and ".join(map(str, found))}. Give the id.'


def _share(handed_in: list[Work], group: list[Student]) -> None:
    """Give the group's hand-in to each member who has none of their own."""
    is_one_name = len({work.name for work in handed_in}) == 1
    if is_one_name and all(work.attempt for work in handed_in):
        handed_in = [max(handed_in, key=lambda work: work.attempt)]  # another member sent it again
    for student in group:
        if student.work is None and len(handed_in) == 1:
            student.work = handed_in[0]
        elif student.work is None and handed_in:
            student.problem = f"{student.group} has {len(handed_in)} hand-ins, so none was chosen."


def _label(person: Person) -> str:
    return label(person.key, person.name)
