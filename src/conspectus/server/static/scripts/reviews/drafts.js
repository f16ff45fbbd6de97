// What was entered for an item and not yet saved. It stays with this tab, through a reload too.

/** A draft is a `rating`, which may have gaps, and the `version` of the saved one that the person had before them. */
export function draftOf(review, number) {
  const key = `draft ${review} ${number}`;
  return {
    read: () => JSON.parse(sessionStorage.getItem(key)),
    keep: (rating, version) => sessionStorage.setItem(key, JSON.stringify({ rating, version })),
    drop: () => sessionStorage.removeItem(key),
  };
}
