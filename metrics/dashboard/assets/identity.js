// Keeps the browser's secret in a cookie, which the server reads when a tab connects.

const SECONDS_KEPT = 400 * 24 * 3600; // the most that browsers allow; each visit renews it

export default function ({ data, setTriggerValue }) {
  const known = document.cookie.match(new RegExp(`(?:^|; )${data.name}=([0-9a-f]{32})(?:;|$)`))?.[1];
  document.cookie = `${data.name}=${known ?? data.secret}; max-age=${SECONDS_KEPT}; path=/; samesite=lax`;
  if (known && known !== data.secret) setTriggerValue("known", known);
}
