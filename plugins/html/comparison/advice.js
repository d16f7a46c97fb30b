// What a row's verdict means, and what its reader can do next.
/* exported meaningOf, nextSteps */
/* global element, isFloored */
"use strict";

const MEANINGS = {
  regression: "It got worse by at least its threshold, and noise does not explain that.",
  improvement: "It got better by at least its threshold, and noise does not explain that.",
  unchanged: "A regression as large as its threshold is ruled out.",
  added: "Only the candidate has it, so there is nothing to compare it with.",
  missing: "The base has it, but the candidate has no result for it.",
  failed: "The candidate's benchmark reported an error, crashed or gave wrong output.",
  unavailable: "The base failed, or the file that should hold this row could not be read.",
  incomparable: "The two sides did not measure the same thing.",
};

function verdictMeaning(row) {
  if (row.verdict === "unchanged" && !row.change) {
    return "It was not measured, because nothing that it depends on changed.";
  }
  if (row.verdict === "unchanged" && isFloored(row.change)) {
    return "A regression as large as its rule's floor is ruled out.";
  }
  if (row.better === "unknown" && ["regression", "improvement"].includes(row.verdict)) {
    return "It changed by at least its threshold. Nothing says which direction is better.";
  }
  // The page itself defines "suspect" and "inconclusive", for readers without scripts.
  return MEANINGS[row.verdict] || document.getElementById(row.verdict).textContent;
}

function meaningOf(row) {
  return `${row.pastLimit ? "The candidate is past a limit that a rule sets. " : ""}${verdictMeaning(row)}`;
}

/** A sentence in which backticks mark code. */
function step(sentence) {
  return sentence.split("`").map((part, i) => i % 2 ? element("code", {}, part) : part);
}

function acceptingStep() {
  const accepting = document.getElementById("accepting");
  const button = element("button", {type: "button"}, "Show how to accept it");
  button.addEventListener("click", () => {
    accepting.open = true;
    accepting.querySelector("summary").focus();
  });
  return accepting && ["If the change is intended, accept it with a reason. ", button];
}

function regressionSteps(row, hasCauses) {
  if (row.accepted) {
    return [step("Its author accepted it. Check that you agree with the reason in the notes.")];
  }
  return [
    hasCauses ? step("Start with the causes below.") :
                row.unit === "s" && step("To see which functions grew, measure it with `benchgate run --explain`."),
    row.reproduce && ["To reproduce it, run ", element("kbd", {}, row.reproduce)],
    step("If the change spans several commits, `benchgate bisect` finds the one that did it."),
    row.failsGate && !row.pastLimit && acceptingStep(),
  ];
}

function settlingSteps(row) {
  return [
    step(
        row.runsToSettle ? (row.clock ? "Measure again with a larger `--budget`." :
                                        `Measure again with about ${row.runsToSettle} runs a side.`) :
                                        "More runs alone are unlikely to settle it. The notes say what stands in the way."),
    row.base && !row.base.rounds &&
        step("`benchgate run` measures the sides in turns, which cancels the machine's drift."),
    step("If it is always this noisy, `benchgate calibrate` gives the threshold that this runner can hold."),
  ];
}

function verdictSteps(row, hasCauses) {
  switch (row.verdict) {
    case "regression":
      return regressionSteps(row, hasCauses);
    case "suspect":
    case "inconclusive":
      return settlingSteps(row);
    case "improvement":
      return [step("If you did not expect it, check that the benchmark still does all its work.")];
    case "added":
    case "missing":
      return [
        step("If it was renamed, pair the two names with `--rename OLD=NEW`."),
        row.verdict === "missing" && step("If it should have run, look in the harness's log for why it did not.")
      ];
    case "failed":
    case "unavailable":
      return [step("Fix the cause that the notes give, and measure again.")];
    case "incomparable":
      return [step("Measure both sides with the same workload, unit and tool.")];
    default:
      return [];
  }
}

/** Each step is a list of texts and elements. */
function nextSteps(row, hasCauses) {
  const hasNoDirection = row.better === "unknown" && row.change;
  const steps = [
    row.pastLimit &&
        step("Bring it back within its limit, or change the rule's `max` or `min`. A limit cannot be accepted."),
    ...(hasNoDirection ? [] : verdictSteps(row, hasCauses)),
    row.notGated && step("This row cannot fail the gate. A rule with `gate = true` changes that."),
  ].filter(Boolean);
  return steps.length > 0 ? steps : [step("Nothing needs doing.")];
}
