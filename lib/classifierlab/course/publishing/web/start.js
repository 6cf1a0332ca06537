// A browser runs neither modules nor workers from a file, so this plain script comes first.
if (location.protocol === "file:") document.querySelectorAll(".lab-if-file").forEach((note) => (note.hidden = false));
else import("./page.js");
