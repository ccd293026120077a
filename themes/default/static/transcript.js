// Plays a transcript's video from the time that the reader chooses, without leaving the page.
import { all } from "./dom.js";

/** @param {HTMLVideoElement} video */
export default function addSeeking(video) {
  /** @param {MouseEvent} event */
  function seek(event) {
    event.preventDefault();
    video.currentTime = Number(event.currentTarget.hash.replace("#t=", ""));
    video.play().catch(() => {
      // The player itself shows that it cannot play the file.
    });
  }

  for (const time of all(".transcript p > a")) time.addEventListener("click", seek);
}
