// The JSON routes. A refusal becomes an Error with the server's message and `status`; with no answer, that is 0.

const NO_ANSWER = "Conspectus does not answer. If you stopped it, start it again with “conspectus serve”.";

function failure(message, status) {
  return Object.assign(new Error(message), { status });
}

async function send(method, path, body) {
  const isJson = body && !(body instanceof FormData);
  const content = isJson ? { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } } : { body };
  const reply = await fetch(`/api${path}`, { method, ...content }).catch(() => null);
  if (!reply) throw failure(NO_ANSWER, 0);
  if (reply.ok) return reply;
  const { error } = await reply.json().catch(() => ({}));
  throw failure(error ?? "Conspectus ran into a fault of its own. Its terminal has the details.", reply.status);
}

function method(name) {
  return async (path, body) => {
    const reply = await send(name, path, body);
    return reply.status === 204 ? null : reply.json();
  };
}

export const api = {
  get: method("GET"),
  post: method("POST"),
  put: method("PUT"),
  patch: method("PATCH"),
  delete: method("DELETE"),
};

/** Return a change's reply. If it came too late, first `reload` what has changed elsewhere, so that it can be sent again. */
export async function afresh(reply, reload) {
  try {
    return await reply;
  } catch (error) {
    if (error.status === 409) await reload();
    throw error;
  }
}

/** Delete something, unless another tab has done that. */
export function discard(path) {
  return api.delete(path).catch((error) => error.status === 404 || Promise.reject(error));
}

/** Return an object as a multipart body. A list gives a part for each item, and what is null is left out. */
export function multipart(values) {
  const body = new FormData();
  for (const [name, value] of Object.entries(values)) {
    for (const item of [value].flat()) if (item !== null && item !== undefined) body.append(name, item);
  }
  return body;
}

/** Save a route's file. It is fetched first, so that a failure is a message and not a broken download. */
export async function download(path) {
  const reply = await send("GET", path);
  const name = decodeURIComponent(reply.headers.get("Content-Disposition").split("''")[1]);
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(await reply.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
