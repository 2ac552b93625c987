def unique_day(day, birthdays):
    """Return whether exactly one of the (month, day) pairs has this day."""
    return [each for _, each in birthdays].count(day) == 1


def unique_month(month, birthdays):
    """Return whether exactly one of the pairs has this month."""
    return [each for each, _ in birthdays].count(month) == 1


def contains_unique_day(month, birthdays):
    """Return whether this month has a day that no other pair has."""
    return any(unique_day(day, birthdays) for each, day in birthdays if each == month)
