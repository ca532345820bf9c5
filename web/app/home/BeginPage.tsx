import { Spinner } from "@ui/basics/Feedback";
import { useNavigate } from "react-router";
import { useAction } from "../hooks/useAction";
import { useOnArrival } from "../hooks/useOnArrival";
import { useTitle } from "../hooks/usePage";
import { begin } from "./begin";
import { takePlan } from "./plan";

/** Begins what the visitor had asked for when they were sent to sign in. */
export default function BeginPage() {
  useTitle("");
  const navigate = useNavigate();
  const { run } = useAction();
  useOnArrival(async () => {
    const plan = takePlan();
    const hasBegun = plan && (await run(async () => navigate(await begin(plan), { replace: true })));
    if (!hasBegun) navigate("/", { replace: true });
  });
  return <Spinner>Setting the table…</Spinner>;
}
