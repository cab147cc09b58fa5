from hypothesis import given
from hypothesis import strategies as st

from khgame.tui.kit.camera import Camera, Picture
from khgame.tui.kit.geometry import Offset, Region, Size

ROOMY, NARROW = Size(80, 24), Size(40, 24)


class Squares(Picture):
    def __init__(self, close):
        scale = 1 + close
        self.size = Size(160 * scale, 60 * scale)
        self.areas = {(x, y): Region(4 * x * scale, 2 * y * scale, 3, 1) for x in range(40) for y in range(30)}

    def rows(self, position, marks, window):
        return []


PICTURES = Squares(False), Squares(True)
places = st.sampled_from(sorted(PICTURES[0].areas))


def looking_at(place, size=ROOMY):
    camera = Camera(PICTURES.__getitem__)
    camera.want([place])
    camera.frame(size)
    return camera


def sees(camera, place):
    area = camera.picture.areas[place]
    return camera.window.intersection(area) == area


@given(st.lists(st.tuples(st.lists(places, min_size=1, max_size=4), st.sampled_from([ROOMY, NARROW]))), st.booleans())
def test_the_zoom_is_the_players_and_the_last_place_is_in_sight(wants, zoomed):
    camera = looking_at((20, 15))
    if zoomed:
        camera.toggle_zoom()
    for wanted, size in wants:
        camera.want(wanted)
        camera.frame(size)
        assert camera.close != zoomed and sees(camera, wanted[-1])
        whole = Region.from_union([camera.picture.areas[place] for place in wanted])
        assert all(sees(camera, place) for place in wanted) or whole.width > size.width or whole.height > size.height


def test_it_stays_still_for_what_is_in_sight_and_otherwise_scrolls_a_little_along_one_axis():
    camera = looking_at((20, 15))
    before = camera.window
    camera.want([(16, 13), (24, 17)])
    assert camera.frame(ROOMY) == before
    camera.want([(25, 15)])
    after = camera.frame(ROOMY)
    assert after.y == before.y and 0 < after.x - before.x <= 16


def test_a_panel_that_narrows_the_map_leaves_it_as_it_was():
    camera = looking_at((20, 15))
    camera.want([(24, 15)])
    before = camera.frame(ROOMY)
    camera.frame(NARROW)
    assert sees(camera, (24, 15)) and camera.close
    assert camera.frame(ROOMY) == before
    camera.pan(Offset(-90, 0))
    camera.frame(NARROW)
    assert camera.frame(ROOMY) == before.translate(Offset(-90, 0))


def test_the_whole_map_has_a_zoom_of_its_own_until_it_is_given_back():
    camera = looking_at((20, 15))
    zooms = []
    for step in (camera.step_back, camera.toggle_zoom, camera.step_back, camera.toggle_zoom, camera.release):
        step()
        camera.frame(ROOMY)
        zooms.append(camera.close)
    assert zooms == [False, True, True, False, True]


def test_a_window_grows_about_its_middle_and_shrinks_back_to_where_it_was():
    camera = looking_at((20, 15), NARROW)
    narrow = camera.window
    assert camera.frame(ROOMY).center == narrow.center
    assert camera.frame(NARROW) == narrow
