import { Button } from "@ui/basics/Button";
import type { Exhibition } from "@wire";
import type { ComponentProps } from "react";
import { useNavigate } from "react-router";
import { useSingleAction } from "../hooks/useSingleAction";
import { request } from "../net/http";
import { apiPath } from "./paths";
import { useLeague } from "./useLeague";

/** Begins a game between the viewer and an entry. */
export function PlayButton({ entry, ...button }: { entry: string } & ComponentProps<typeof Button>) {
  const { league } = useLeague();
  const navigate = useNavigate();
  const { run, busy } = useSingleAction();
  const visit = async () => {
    const { lobby, game } = await request<Exhibition>("POST", apiPath(league, "visits"), { entry });
    navigate(game ? `/game/${game}` : `/lobby/${lobby}`);
  };
  return <Button busy={busy} onClick={() => run(visit)} {...button} />;
}
