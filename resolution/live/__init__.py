"""Live updates. An event says only "this changed": a page then fetches its part through its own view."""

from resolution.live.api_requests import wait_for_change
from resolution.live.hub import hub
from resolution.live.relay import announce, hang_up
from resolution.live.streams import Streams, stream
from resolution.live.topics import character, desk, phones, viewer, wall
