from khgame.engine.caching import remember_last


def test_an_answer_is_kept_only_while_both_arguments_are_the_same_objects():
    calls = []
    work = remember_last(lambda one, other: calls.append((one, other)) or len(calls))
    first, like_it, second = {"a": 1}, {"a": 1}, []
    asked = (first, second), (first, second), (like_it, second), (like_it, []), (first, second)
    assert [work(*arguments) for arguments in asked] == [1, 1, 2, 3, 4]
