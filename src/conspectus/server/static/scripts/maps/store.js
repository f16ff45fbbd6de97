// One map as the server has it. Every change names the version that this tab has seen.
import { afresh, api } from "../api.js";
import { arePoints, DATES } from "../page.js";
import { toast } from "../ui/frame.js";
import { createShelf } from "./shelf.js";

export async function openMap(about, id) {
  const path = `/maps/${id}`;
  const isPaged = (facts) => facts.documents > about.paged_above;
  const references = () => api.get(`${path}/documents/references`);
  const sketch = () => api.get(`${path}/points`).catch((error) => toast(error.message, { failed: true }));
  const pointsOf = ({ map, documents }) => (arePoints(map.points, documents) ? map.points : sketch);
  let queue = Promise.resolve();
  const store = {
    id,
    facts: null,
    documents: null,
    dates: null,
    onChange: () => {},
    /** The map as it is saved, for the page. */
    data: () => ({
      ...store.facts.map,
      documents: store.documents,
      [DATES]: store.dates,
      references,
      points: pointsOf(store.facts),
    }),
    shelf: () => (isPaged(store.facts) ? createShelf(`${path}/documents`) : undefined),
    async take(facts) {
      if (facts.collection !== store.facts?.collection)
        [store.documents, store.dates] = await Promise.all([
          api.get(`${path}/documents?readable=true&brief=${isPaged(facts)}`),
          api.get(`${path}/documents/dates`),
        ]);
      store.facts = facts;
      store.onChange();
    },
    reload: async () => store.take(await api.get(path)),
    /** Send a change after those that are under way, unless one of them fails. */
    change(send, route, body) {
      const sent = queue.then(async () => {
        const reply = send(path + route, { version: store.facts.version, ...body });
        await store.take(await afresh(reply, store.reload));
      });
      const clear = () => {
        if (queue === sent) queue = Promise.resolve();
      };
      queue = sent;
      sent.then(clear, clear);
      return sent;
    },
  };
  await store.reload();
  return store;
}
