import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { INITIAL_STATE, isAsking, OLD_AFTER, nextOutboxState } from "../../static/js/outbox/state.js";

/** Holds the state, and records what its effects would do. */
class Outbox {
  time = 1_000_000;
  state = INITIAL_STATE;
  stored = new Map();
  posted = [];
  finished = [];

  /** Returns the effects. */
  on(type, details = {}) {
    Object.freeze(this.state.queue).forEach(Object.freeze);
    const { state, effects } = nextOutboxState(Object.freeze(this.state), { type, ...details }, this.time);
    this.state = state;
    for (const effect of effects) {
      if (effect.type === "store") this.stored.set(effect.tap.key, effect.tap);
      if (effect.type === "post") this.posted.push(effect.body);
      if (effect.type === "finish") {
        this.stored.delete(effect.tap.key);
        this.finished.push(effect.tap.key);
      }
    }
    return effects;
  }

  tap(key, details = {}, type = "tapped") {
    const tap = { key, url: "/adjust/", body: "amount=-1", label: "Ana", made: this.time, at: this.time };
    return this.on(type, { tap: { ...tap, ...details } });
  }

  reply(status, { redirected = false, contentType = "text/html", hasQuestion = false } = {}) {
    const headers = new Headers({ "Content-Type": contentType });
    return this.on("replied", { reply: { status, redirected, headers, body: "" }, hasQuestion });
  }

  noReply = () => this.on("replied", { reply: null, hasQuestion: false });
  send = (values = "") => this.on("user-answered", { answer: new URLSearchParams(values) });
  discard = () => this.on("user-answered", { answer: null });
}

function outboxWith(...keys) {
  const outbox = new Outbox();
  for (const key of keys) outbox.tap(key);
  return outbox;
}

const types = (effects) => effects.map(({ type }) => type);

describe("sending", () => {
  test("a tap is stored before it is posted, with its key", () => {
    const effects = new Outbox().tap("a");
    assert.deepEqual(types(effects), ["store", "add-notice", "post"]);
    assert.deepEqual(effects[2], { type: "post", url: "/adjust/", body: "amount=-1&key=a" });
  });

  test("taps go one at a time, in order", () => {
    const outbox = outboxWith("a", "b", "c");
    assert.deepEqual(outbox.posted, ["amount=-1&key=a"]);
    assert.deepEqual([...outbox.stored.keys()], ["a", "b", "c"]);
    assert.deepEqual(types(outbox.reply(200)), ["finish", "post"]);
    outbox.reply(200);
    outbox.reply(200);
    assert.deepEqual(outbox.posted, ["amount=-1&key=a", "amount=-1&key=b", "amount=-1&key=c"]);
    assert.equal(outbox.stored.size, 0);
    assert.ok(types(outbox.tap("d")).includes("post"));
  });

  test("a tap with no reply stays stored, and is sent again with the same key after a pause", () => {
    const outbox = outboxWith("a");
    assert.deepEqual(types(outbox.noReply()), ["show-problem", "pause"]);
    outbox.tap("b");
    outbox.on("pause-ended");
    assert.deepEqual(outbox.posted, ["amount=-1&key=a", "amount=-1&key=a"]);
    assert.ok(outbox.stored.has("a"));
  });

  test("a tap that an earlier page stored is sent with its own key", () => {
    const outbox = new Outbox();
    assert.deepEqual(types(outbox.tap("a", {}, "restored")), ["add-notice", "post"]);
    assert.deepEqual(outbox.posted, ["amount=-1&key=a"]);
  });

  test("an event that comes out of turn does nothing", () => {
    const outbox = outboxWith("a", "b");
    assert.deepEqual([outbox.on("pause-ended"), outbox.send(), outbox.discard()].flat(), []);
    outbox.noReply();
    assert.deepEqual(outbox.reply(200), []);
    assert.equal(outbox.state.queue.length, 2);
  });
});

describe("replies", () => {
  for (const [status, forgetsTyping] of [
    [200, true],
    [409, false],
    [422, false],
  ]) {
    test(`${status} finishes the tap, and ${forgetsTyping ? "forgets" : "keeps"} its typing`, () => {
      const [effect, ...others] = outboxWith("a").reply(status);
      assert.deepEqual(
        [effect.type, effect.reply.status, effect.forgetsTyping],
        ["finish", status, forgetsTyping],
      );
      assert.deepEqual(others, []);
    });
  }

  for (const [problem, status, details] of [
    ["retrying", 429],
    ["retrying", 502, { contentType: "text/plain" }],
    ["retrying", 503],
    ["retrying", 504],
    ["question", 409, { hasQuestion: true }],
    ["question", 422, { hasQuestion: true }],
    ["old", 204],
    ["signed-out", 200, { redirected: true }],
    ["signed-out", 409, { redirected: true, hasQuestion: true }],
    ["signed-out", 403],
    ["signed-out", 404],
    ["broken", 400],
    ["broken", 500],
    ["failed", 503, { contentType: "text/plain; charset=utf-8" }],
  ]) {
    test(`${status} ${JSON.stringify(details ?? {})} keeps the tap, as "${problem}"`, () => {
      const outbox = outboxWith("a", "b");
      const effects = outbox.reply(status, details);
      assert.deepEqual(types(effects), ["show-problem", problem === "retrying" ? "pause" : "ask-user"]);
      assert.equal(effects[0].problem, problem);
      assert.equal(Boolean(effects[1].question), problem === "question");
      assert.equal(isAsking(outbox.state), problem !== "retrying");
      assert.deepEqual([...outbox.stored.keys()], ["a", "b"]);
    });
  }
});

describe("asking the user", () => {
  test("an answer's values are stored, and sent with the same key", () => {
    const outbox = outboxWith("a");
    outbox.reply(409, { hasQuestion: true });
    assert.deepEqual(types(outbox.send("amount=-2&late=count")), ["store", "post"]);
    assert.equal(outbox.stored.get("a").body, "amount=-2&late=count");
    assert.equal(outbox.posted[1], "amount=-2&late=count&key=a");
    assert.equal(isAsking(outbox.state), false);
  });

  test("a discarded tap is forgotten with its typing, and the next is sent", () => {
    const outbox = outboxWith("a", "b");
    outbox.reply(500);
    const [finish, post] = outbox.discard();
    assert.deepEqual([finish.tap.key, finish.reply, finish.forgetsTyping], ["a", null, true]);
    assert.equal(post.body, "amount=-1&key=b");
  });

  test("after two minutes a tap only asks whether it arrived, until the user says to send it", () => {
    const outbox = outboxWith("a");
    for (const wait of [OLD_AFTER, 1]) {
      outbox.noReply();
      outbox.time += wait;
      outbox.on("pause-ended");
    }
    outbox.reply(204);
    outbox.send();
    assert.deepEqual(
      outbox.posted.map((body) => body.endsWith("&if_seen=1")),
      [false, false, true, false],
    );
    assert.equal(outbox.stored.get("a").at, outbox.time);
  });

  test("each old tap is asked about by itself", () => {
    const outbox = outboxWith("a", "b");
    outbox.time += OLD_AFTER + 1;
    outbox.reply(204);
    outbox.send();
    outbox.reply(200);
    assert.equal(outbox.posted.at(-1), "amount=-1&key=b&if_seen=1");
  });
});

describe("a player's Health marks", () => {
  function oldMarks() {
    const outbox = new Outbox();
    for (const [key, marks] of [
      ["a", "ana"],
      ["b", "ana"],
      ["c", "bo"],
      ["d", "ana"],
    ])
      outbox.tap(key, { marks });
    outbox.time += OLD_AFTER + 1;
    return outbox;
  }

  test("one Send covers all of that character's", () => {
    const outbox = oldMarks();
    outbox.reply(204);
    outbox.send();
    assert.deepEqual(
      [...outbox.stored.values()].map(({ at }) => at === outbox.time),
      [true, true, false, true],
    );
  });

  test("one Discard covers all of that character's, and is stored in case of a reload", () => {
    const outbox = oldMarks();
    outbox.reply(204);
    outbox.discard();
    assert.deepEqual(outbox.finished, ["a", "b"]);
    assert.equal(outbox.stored.get("d").discarded, true);
    outbox.reply(200);
    assert.deepEqual(outbox.finished, ["a", "b", "c", "d"]);
    assert.deepEqual(outbox.posted, ["amount=-1&key=a", "amount=-1&key=c&if_seen=1"]);
  });

  test("a discarded mark is not sent after a reload", () => {
    const outbox = new Outbox();
    assert.deepEqual(types(outbox.tap("a", { discarded: true }, "restored")), ["add-notice", "finish"]);
    assert.equal(outbox.state.phase, "idle");
  });

  test("the answer to the server's question covers only its own mark", () => {
    const outbox = oldMarks();
    outbox.reply(409, { hasQuestion: true });
    outbox.discard();
    assert.deepEqual([...outbox.stored.keys()], ["b", "c", "d"]);
  });
});

describe("Undo", () => {
  test("each press names one tap further back, entered or still waiting, and never another Undo", () => {
    const outbox = outboxWith("a", "b");
    outbox.reply(200);
    assert.deepEqual(outbox.state.undoableKeys, ["a", "b"]);
    outbox.on("undo-pressed");
    outbox.tap("undo", { undoes: true });
    assert.deepEqual(outbox.state.undoableKeys, ["a"]);
  });

  test("it never names a tap that was refused or discarded", () => {
    const outbox = outboxWith("a", "b", "c");
    outbox.reply(200);
    outbox.reply(422);
    outbox.reply(500);
    outbox.discard();
    assert.deepEqual(outbox.state.undoableKeys, ["a"]);
  });
});

test("whatever the network does, and with reloads, every tap is entered once and in order", () => {
  let seed = 1;
  const random = (limit) => (seed = (seed * 48271) % 2147483647) % limit;

  for (let night = 0; night < 200; night++) {
    let outbox = new Outbox();
    const tapped = [];
    // As the server does, this applies a key once.
    const entered = new Set();

    function serve() {
      const values = new URLSearchParams(outbox.posted.at(-1));
      const key = values.get("key");
      if (random(4) === 0) return outbox.noReply();
      if (random(6) === 0) return outbox.reply([403, 429, 500, 502][random(4)]);
      if (values.has("if_seen") && !entered.has(key)) return outbox.reply(204);
      entered.add(key);
      return random(4) === 0 ? outbox.noReply() : outbox.reply(200);
    }

    function reload() {
      outbox = Object.assign(new Outbox(), { time: outbox.time, stored: outbox.stored });
      for (const tap of [...outbox.stored.values()]) outbox.on("restored", { tap });
    }

    for (let step = 0; step < 500; step++) {
      outbox.time += random(10) === 0 ? OLD_AFTER : 100;
      if (step < 50 && random(3) === 0) {
        tapped.push(`tap${step}`);
        outbox.tap(tapped.at(-1));
      } else if (random(15) === 0) reload();
      else if (isAsking(outbox.state)) outbox.send();
      else if (outbox.state.phase === "pausing") outbox.on("pause-ended");
      else if (outbox.state.phase === "posting") serve();
    }
    assert.deepEqual([...entered], tapped);
    assert.equal(outbox.stored.size, 0);
  }
});
