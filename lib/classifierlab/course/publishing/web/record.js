// What a learner has done, in the form of my_progress.json. course/record.py defines it.
const FORMAT = 1;
export const MAX_BYTES = 20_000_000;
const TIME = /^((?!0000)\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(\.\d+)?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)$/;

export class NewerFormatError extends Error {}

const byText = (a, b) => (a > b) - (a < b);

function entriesOf(object) {
  if (Object.getPrototypeOf(object) !== Object.prototype) throw new TypeError();
  return Object.entries(object);
}

/** A time, and a value of this name and type. */
function entry(given, name, type) {
  const seconds = given.at.match(TIME)[1];
  const isRealDate = new Date(`${seconds}Z`).toISOString().startsWith(seconds);
  if (!isRealDate || typeof given[name] !== type) throw new TypeError();
  return { at: given.at, [name]: given[name] };
}

export class Record {
  tries = new Map(); // by item, the oldest first
  drafts = new Map(); // the latest code, right or wrong
  solutions = new Map(); // the latest right code, with its helpers

  addTry(item, right) {
    this.tries.set(item, [...(this.tries.get(item) ?? []), { at: new Date().toISOString(), right }]);
  }

  /** `part` is "drafts" or "solutions". This code counts as the later, even if another clock was ahead. */
  setCode(part, item, code) {
    const before = this[part].get(item);
    if (code === before?.code) return;
    const time = Math.max(Date.now(), before ? Date.parse(before.at) + 1 : 0);
    this[part].set(item, { at: new Date(time).toISOString(), code });
  }

  isDone(item) {
    return (this.tries.get(item) ?? []).some((each) => each.right);
  }

  /** What the item's editor holds, if the reader has written anything. */
  latestCode(item) {
    return (this.drafts.get(item) ?? this.solutions.get(item))?.code;
  }

  /** Add the other's tries, and take its code where that is the later. */
  merge(other) {
    for (const [item, tries] of other.tries) {
      const all = [...(this.tries.get(item) ?? []), ...tries];
      const distinct = [...new Map(all.map((each) => [`${each.at} ${each.right}`, each])).values()];
      this.tries.set(item, distinct.sort((a, b) => byText(a.at, b.at) || a.right - b.right));
    }
    for (const part of ["drafts", "solutions"]) {
      for (const [item, code] of other[part]) {
        if (!this[part].has(item) || code.at > this[part].get(item).at) this[part].set(item, code);
      }
    }
  }

  asText(indent) {
    const [tries, drafts, solutions] = [this.tries, this.drafts, this.solutions].map(Object.fromEntries);
    return JSON.stringify({ format: FORMAT, tries, drafts, solutions }, null, indent);
  }

  /** Throws an error, whose message can follow "because", if it is damaged or of a later format. */
  static fromText(text) {
    const record = new Record();
    try {
      const parts = JSON.parse(text);
      if (typeof parts.format !== "number") throw new TypeError();
      if (parts.format > FORMAT) throw new NewerFormatError("it was written by a later version of the course");
      for (const [item, tries] of entriesOf(parts.tries)) {
        record.tries.set(item, tries.map((each) => entry(each, "right", "boolean")));
      }
      for (const part of ["drafts", "solutions"]) {
        for (const [item, code] of entriesOf(parts[part])) record[part].set(item, entry(code, "code", "string"));
      }
    } catch (error) {
      throw error instanceof NewerFormatError ? error : new Error("it does not have the form of a record of progress");
    }
    return record;
  }
}
