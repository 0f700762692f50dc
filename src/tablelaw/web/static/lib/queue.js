// Commands go to the server one at a time, in the order given, and none is done twice.

import { currentVersion, sawVersion } from "./live.js";
import { Refused, request } from "./request.js";

const PATIENCE = 15_000; // for one reply
const PAUSES = [300, 1200]; // before each further try
const unanswered = new Map(); // the latest to each path, so that asking the same again repeats the very request
let latest = null; // how the last command in the queue ends

// Plain HTTP has no crypto.randomUUID.
const newId = () => crypto.getRandomValues(new BigUint64Array(2)).join("-");

async function insist(path, { body, id }) {
  for (const pause of [...PAUSES, null]) {
    try {
      return await request(path, body, { id, signal: AbortSignal.timeout(PATIENCE) });
    } catch (error) {
      if (error instanceof Refused || pause === null) throw error;
      await new Promise((resume) => setTimeout(resume, pause));
    }
  }
}

async function deliver(path, body, version) {
  const asked = JSON.stringify(body);
  const earlier = unanswered.get(path)?.asked === asked && unanswered.get(path);
  const sent = earlier || { asked, body: { version, ...body }, id: newId() };
  unanswered.delete(path);
  try {
    const reply = await insist(path, sent);
    sawVersion(reply.version);
    return { reply, version: Math.max(reply.version ?? 0, version) || version };
  } catch (error) {
    if (!(error instanceof Refused)) {
      unanswered.set(path, sent);
      return { error: Object.assign(error, { unanswered: true }), lost: true };
    }
    // A refusal shows that the earlier request did nothing, and this tap knows the table as it is now.
    if (earlier && earlier.body.version !== version) return deliver(path, body, version);
    return { error, version };
  }
}

// Each acts on the table as it was seen at the tap, with what the commands ahead of it have done since.
export async function give(path, body = {}) {
  const seen = currentVersion();
  const mine = (latest = (latest ?? Promise.resolve({})).then((ahead) => {
    if (ahead.lost) return { error: new Refused("That was not sent: the table cannot be reached."), lost: true };
    return deliver(path, body, ahead.version > seen ? ahead.version : seen);
  }));
  const { reply, error } = await mine;
  if (latest === mine) latest = null;
  if (error) throw error;
  return reply;
}

addEventListener("beforeunload", (event) => latest && event.preventDefault());
