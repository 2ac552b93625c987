import pytest

from grader.declaration import Exercise
from grader.locate.naming import Names, means_exercise


@pytest.mark.parametrize(
    ("title", "exercise", "expected"),
    [
        ("Ex 1: regression", "ex1", True),
        ("Exercise 01", "ex1", True),
        ("ex10", "ex1", False),
        ("Index 1", "ex1", False),
        ("ex1.2", "ex1", False),
        ("Homework 3", "hw3", True),
        ("Course 1, week 2", "c1w2", True),
        ("C1_W3", "c1w2", False),
        ("C3 W1 KMeans", "c3w1-kmeans", True),
        ("C3 W1 Anomaly", "c3w1-kmeans", False),
        ("Finding roots", "roots", True),
        ("Beetroots", "roots", False),
        ("anything", "---", False),
    ],
)
def test_titles(title, exercise, expected):
    assert means_exercise(title, exercise) is expected


@pytest.mark.parametrize(
    ("exercise", "path", "verdict"),
    [
        ("ex1", "machine-learning-ex1/ex1", "own"),
        ("ex1", "ProgrammingExcercise1", "own"),
        ("ex1", "ex1/exercise2.py", "own"),
        ("ex1", "mlclass-ex10-005", "foreign"),
        ("ex1", "week2/index2.py", None),
        ("ex1", "ex_20230001.py", None),
        ("hw3", "Homework 4/a.m", "foreign"),
        ("roots", "hw4/roots_2.m", "own"),
        ("roots", "hw4/a.m", None),
        ("3", "week4/a.m", None),
        ("c1w2", "C1_W2_Linear_Regression (1).ipynb", "own"),
        ("c1w2", "Course 1/Week 2/lab.ipynb", "own"),
        ("c1w2", "C1W2A1/C1_W3_Logistic_Regression.ipynb", "foreign"),
        ("c1w2", "C1_W2_Lab02_Multiple_Variable.ipynb", "foreign"),
        ("c3w2-content", "C3_W2_RecSysNN_Assignment-Copy1.ipynb", "own"),
    ],
)
def test_paths(exercise, path, verdict):
    names = Names(Exercise("A title", [], name=exercise))
    assert (names.is_own(path), names.is_foreign(path)) == (verdict == "own", verdict == "foreign")
