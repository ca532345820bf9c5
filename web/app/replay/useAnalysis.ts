import { skipToken } from "@reduxjs/toolkit/query";
import type { FramesWanted } from "@wire";
import { useState } from "react";
import { reads } from "../store/reads";

const POLL_MS = 600;

/** Asks for the analysis of a served game or a list of moves, and again until it is whole. */
export function useAnalysis(game: string | FramesWanted | null) {
  const [polling, setPolling] = useState(true);
  const {
    currentData: data,
    error,
    refetch,
  } = reads.useAnalysisQuery(game ?? skipToken, { pollingInterval: polling ? POLL_MS : 0 });
  const unfinished = !data?.complete && !error;
  if (polling !== unfinished) setPolling(unfinished);
  return { data, error, refetch };
}
