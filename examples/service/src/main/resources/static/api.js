export const rankKey = new URLSearchParams(location.search).get("rankKey") || "gifts";
export const element = (id) => document.getElementById(id);
export const numbers = new Intl.NumberFormat(undefined, { maximumFractionDigits: 18 });

/** Keeps scores as text: a JavaScript number would round those above 2^53. */
export function parse(json) {
  return JSON.parse(json, (key, value, context) => (key === "score" ? (context?.source ?? value) : value));
}

export function url(path, parameters) {
  return `api/rank/v1/${path}?${new URLSearchParams({ rankKey, ...parameters })}`;
}

/** Returns the service's answer, or one without a code if there is none. */
export async function get(path, parameters) {
  try {
    const response = await fetch(url(path, parameters), { signal: AbortSignal.timeout(5_000) });
    return parse(await response.text());
  } catch {
    return {};
  }
}
