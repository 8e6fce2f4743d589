"""Looks at a pool on a bench's page, in headless Chromium. Usage: page.py URL TOKEN"""

import sys

from browser import chromium, look_at, sign_in
from playwright.sync_api import expect

with chromium() as context:
    page = sign_in(context, *sys.argv[1:])
    cluster, cockpit = (page.locator("#pools section").nth(index) for index in range(2))
    expect(cluster.locator("h2").first).to_have_text("Pool cluster")
    expect(cluster.locator(".row", has_text="rack3-")).to_have_count(1)
    expect(cockpit.locator(".row", has_text="<b>rack3-a")).to_contain_text("running waits for the pool cockpit")
    expect(cockpit.locator(".row", has_text="rack3-b")).to_contain_text("faulty")
    expect(cockpit.locator(".row", has_text="rack3-b")).to_contain_text("screen.png")
    expect(cockpit.locator(".row", has_text="plan.toml")).to_contain_text("2 jobs left")
    look_at(page, "pool")
