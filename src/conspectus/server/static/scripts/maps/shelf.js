// A large map's documents stay in the workspace. The page has them in brief, and asks here for the rest.
import { api } from "../api.js";
import { readDocument } from "../page.js";
import { toast } from "../ui/frame.js";

const AT_ONCE = 500;
const TYPING_MILLISECONDS = 200;

function report(error) {
  toast(error.message, { failed: true });
}

/** Return what the exported page takes as `shelf`. */
export function createShelf(path) {
  const whole = new WeakSet();
  let [asked, found, timer] = [null, null, 0];
  const fetchWhole = async (documents) => {
    const byId = new Map(documents.map((doc) => [doc.id, doc]));
    for (const record of await api.post(`${path}/page?readable=true`, { ids: [...byId.keys()] })) {
      const doc = byId.get(record.id);
      whole.add(Object.assign(doc, readDocument(record, doc.language), { topics: doc.topics }));
    }
  };
  return {
    /** Fill in the documents, and then call `use`. */
    async complete(documents, use) {
      const brief = documents.filter((doc) => !whole.has(doc));
      try {
        for (let at = 0; at < brief.length; at += AT_ONCE) await fetchWhole(brief.slice(at, at + AT_ONCE));
        use();
      } catch (error) {
        report(error);
      }
    },
    /** Return the ids of the last search, or null for all. When those of this state have come, call `redraw`. */
    found({ query, keyphrase }, redraw) {
      const wanted = query.trim() || keyphrase ? String(new URLSearchParams({ query, keyphrase })) : null;
      if (wanted === asked) return found;
      const take = (ids) => {
        if (wanted !== asked) return;
        found = new Set(ids);
        redraw();
      };
      asked = wanted;
      clearTimeout(timer);
      if (wanted) timer = setTimeout(() => api.get(`${path}/search?${wanted}`).then(take, report), TYPING_MILLISECONDS);
      else found = null;
      return found;
    },
  };
}
