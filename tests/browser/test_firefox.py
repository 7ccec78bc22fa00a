"""A few of the same things in Firefox, if FIREFOX names one.

Playwright drives only a Firefox of its own making, so these go through Mozilla's marionette_driver.
"""

import os
import socket

import pytest


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    from marionette_driver.marionette import Marionette

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    folder = str(tmp_path_factory.mktemp("firefox"))
    browser = Marionette(
        port=port, bin=os.environ["FIREFOX"], headless=True, workspace=folder, gecko_log=folder
    )
    browser.start_session()
    yield browser
    browser.cleanup()


def find(firefox, selector):
    return firefox.find_element("css selector", selector)


def texts(firefox, selector):
    return [element.text for element in firefox.find_elements("css selector", selector)]


def test_keys_and_links_keep_the_pass(firefox, site):
    firefox.navigate((site / "train.html").as_uri() + "#m22&pass=1.2.1")
    find(firefox, "body").send_keys("j")
    assert texts(firefox, "#where") == ["MATLAB line 23: pass 2 of cuts_made, pass 1 of leaf"]
    find(firefox, "#m43 a").click()
    firefox.refresh()
    assert texts(firefox, "#where") == ["MATLAB line 43: call 4"]


def test_a_second_failing_call(firefox, mistakes):
    firefox.navigate(mistakes("two_faults"))
    find(firefox, "option[value=demo-7]").click()
    find(firefox, "#to-difference").click()
    firefox.refresh()
    assert texts(firefox, "#values pre") == ["60", "-60"]
    assert find(firefox, "#run").get_property("value") == "demo-7"


def test_the_copy_button(firefox, mistakes):
    firefox.navigate(mistakes("unreadable"))
    find(firefox, ".copy").click()
    assert (
        firefox.execute_async_script(
            "setTimeout(() => arguments[0](document.querySelector('.copy').textContent), 300)"
        )
        == "Copied"
    )


def test_in_a_narrow_window_no_number_is_cut_and_the_buttons_stay(firefox, mistakes):
    firefox.set_window_rect(width=500, height=700)
    firefox.navigate(mistakes("detour", "#m1"))
    place = "return document.getElementById('down').getBoundingClientRect().top"
    before = firefox.execute_script(place)
    find(firefox, "#down").click()
    assert firefox.execute_script(place) == before
    matrix = find(firefox, "#values .octave")
    assert "columns 1 to" in matrix.text
    assert matrix.get_property("scrollWidth") <= matrix.get_property("clientWidth")
