from khgame.engine.caching import remember_equal, remember_last


def test_an_answer_is_kept_only_while_both_arguments_are_the_same_objects():
    calls = []
    work = remember_last(lambda one, other: calls.append((one, other)) or len(calls))
    first, like_it, second = {"a": 1}, {"a": 1}, []
    asked = (first, second), (first, second), (like_it, second), (like_it, []), (first, second)
    assert [work(*arguments) for arguments in asked] == [1, 1, 2, 3, 4]


def test_it_works_an_answer_out_again_only_when_an_argument_differs():
    asked = []

    @remember_equal
    def owner(owners, space):
        asked.append(space)
        return owners[space]

    questions = ({"acre": "franks"}, "acre"), ({"acre": "franks"}, "acre"), ({"acre": "ayyubids"}, "acre")
    assert [owner(*each) for each in questions] == ["franks", "franks", "ayyubids"]
    assert len(asked) == 2
