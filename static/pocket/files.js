// Gets a file off the phone, by the share sheet or as a download.
const retryBar = document.getElementById("file-ready");
// A download from an iPhone's home-screen icon fills the screen, with no way back.
const canDownload = !navigator.standalone;

function downloadFile(file) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

// Asks for another tap, since a phone refuses to share once the last tap is a few seconds old.
function offerRetry(file, onSent) {
  retryBar.querySelector("b").textContent = file.name;
  retryBar.querySelector("[value=download]").hidden = !canDownload;
  retryBar.hidden = false;
  retryBar.onclick = ({ target }) => {
    if (!target.matches("button")) return;
    retryBar.hidden = true;
    if (target.value === "share") shareFile(file, onSent);
    if (target.value === "download") {
      downloadFile(file);
      onSent();
    }
  };
}

// Opens the share sheet, or downloads the file where there is none. A share that is canceled or
// refused does not call `onSent`.
export async function shareFile(file, onSent = () => {}) {
  if (!navigator.share) {
    downloadFile(file);
    return onSent();
  }
  // Android shares few kinds of file, and JSON is not one of them.
  const isJson = file.name.endsWith(".json");
  const shared = isJson ? new File([file], `${file.name}.txt`, { type: "text/plain" }) : file;
  try {
    await navigator.share({ files: [shared] });
    onSent();
  } catch (error) {
    if (error.name !== "AbortError") offerRetry(file, onSent);
  }
}

export const saveFile = (file) => (canDownload ? downloadFile(file) : shareFile(file));

// Returns a page's file, or null if it answers with an error. A download link would bypass the
// service worker and ask the host.
export async function fetchFile(url) {
  const reply = await fetch(url);
  if (!reply.ok) return null;
  const [, name] = reply.headers.get("Content-Disposition").match(/filename="?([^";]+)/);
  return new File([await reply.blob()], name, { type: reply.headers.get("Content-Type") });
}
