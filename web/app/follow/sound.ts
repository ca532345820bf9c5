import { stored } from "../storage";
import type { Tiding } from "../store/following";

const storedMute = stored("parlor.muted");

/** In hertz. A turn comes often, so it has one note. */
const TUNES: Record<Tiding["kind"], number[]> = {
  turn: [660],
  start: [523, 659, 784],
  offer: [587, 740],
  lobby: [587, 740],
  result: [659, 523],
};
const BEAT_S = 0.11;
const RING_S = 0.35;
const LOUDNESS = 0.12;

let audio: AudioContext | null = null;

export const isSoundOn = () => storedMute.get() === null;

export function setSoundOn(on: boolean) {
  storedMute.set(on ? null : "yes");
  wakeAudio();
}

/** Browsers let a page make sound only once it has been touched, and Safari must be asked during the touch. */
export function allowSoundOnTouch() {
  window.addEventListener("click", wakeAudio);
  window.addEventListener("keydown", wakeAudio);
}

function wakeAudio() {
  if (!isSoundOn() || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

export function chime(kind: Tiding["kind"]) {
  // Notes given to a suspended context would all sound together when it woke.
  if (!isSoundOn() || audio?.state !== "running") return;
  for (const [beat, pitch] of TUNES[kind].entries()) strike(audio, pitch, audio.currentTime + beat * BEAT_S);
}

/** A note that dies away, as a small bell's does. */
function strike(context: AudioContext, pitch: number, at: number) {
  const tone = new OscillatorNode(context, { frequency: pitch });
  const volume = new GainNode(context, { gain: 0 });
  volume.gain.setValueAtTime(0, at);
  volume.gain.linearRampToValueAtTime(LOUDNESS, at + 0.01);
  volume.gain.exponentialRampToValueAtTime(0.001, at + RING_S);
  tone.connect(volume).connect(context.destination);
  tone.start(at);
  tone.stop(at + RING_S);
}
