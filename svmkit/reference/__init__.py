"""The formulas as the lessons write them, one module a lesson.

These trust their arguments. `svmkit` exports each one behind the checks of `svmkit.validation`.
"""
