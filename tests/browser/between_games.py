"""Announcing a game, opening a downtime, and writing one."""

import re

from playwright.sync_api import expect

from tests.browser.waiting import button, link


def announce(page, day, place):
    link(page, "Announce a game")
    page.get_by_label("Date").fill(day)
    page.get_by_label("Starts").fill("19:00")
    page.get_by_label("Place").fill(place)
    button(page, "Announce it")


def open_downtime(page, deadline="2036-03-12T23:59"):
    for name in ("Story", "Downtime", "Open a downtime"):
        link(page, name)
    page.get_by_label("Deadline").fill(deadline)
    page.get_by_label("Question 1").fill("What do you do?")
    button(page, "Open it to players")
    expect(page.locator("#announcement")).to_have_value(re.compile(r"1\. What do you do\?"))


def write(phone, text):
    phone.get_by_label("What do you do?").fill(text)
    expect(phone.locator("#saved .when-saved")).to_contain_text(f"Saved {len(text)} of 10,000")
