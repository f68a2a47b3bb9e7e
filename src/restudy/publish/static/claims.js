// Opens the claim that a link points to, and filters the scoreboard by outcome.
function openLinkedClaim() {
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (target?.matches("details.rs-claim")) target.open = true;
}

function filterScoreboard(event) {
  const wanted = event.target.value;
  for (const part of document.querySelectorAll(".rs-board, .rs-board tbody tr")) {
    part.hidden = Boolean(wanted) && !part.querySelector(`.${wanted}`);
  }
}

addEventListener("hashchange", openLinkedClaim);
addEventListener("DOMContentLoaded", () => {
  openLinkedClaim();
  document.getElementById("rs-outcome")?.addEventListener("change", filterScoreboard);
});
