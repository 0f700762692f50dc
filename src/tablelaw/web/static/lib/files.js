// Files on their way to the server.

export const MAX_BYTES = 18_000_000; // what the GM's request of 25 MB holds, as base64
export const tooLarge = (most) => `is over ${most / 1_000_000} MB, which is the most that a page can send.`;

export const base64 = (file) => new Promise((resolve, reject) => {
  const reader = Object.assign(new FileReader(), { onerror: reject });
  reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
  reader.readAsDataURL(file);
});
