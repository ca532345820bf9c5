// One process and one anvil for all the tests, which run in turn.
import "./rules.ts";
import "./money.ts";
import "./recipients.ts";
import "./invariant.ts";
import "./gas.ts";
