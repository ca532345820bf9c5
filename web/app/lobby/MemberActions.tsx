import { Button } from "@ui/basics/Button";
import { ConfirmButton } from "@ui/basics/ConfirmButton";
import type { Lobby, Member } from "@wire";
import { useAction } from "../hooks/useAction";
import { lobbies } from "../net/commands";
import { contestNoun, isContending, isTournament } from "./contest";

const LOOK = { small: true, variant: "quiet" } as const;

interface MemberProps {
  lobby: Lobby;
  member: Member;
}

/** What going now would cost a player, who is "They" or "You". Null if they are in nothing. */
function costOfGoing({ lobby: { contest }, member }: MemberProps, subject: "They" | "You"): string | null {
  if (!isContending(contest, member.id)) return null;
  const cost = `${subject} forfeit any game in play, and are out of this ${contestNoun(contest)} for good: joining again does not undo it.`;
  if (!isTournament(contest)) return cost;
  return `${cost} A match that is already paired goes to the opponent at once, even if its round has not begun.`;
}

export function LeaveButton({ lobby, member }: MemberProps) {
  const { run } = useAction();
  const leave = () => run(() => lobbies.remove(lobby.id, member.id));
  const cost = costOfGoing({ lobby, member }, "You");
  if (!cost) {
    return (
      <Button {...LOOK} aria-label="Leave the lobby" onClick={leave}>
        Leave
      </Button>
    );
  }
  return (
    <ConfirmButton
      {...LOOK}
      aria-label="Leave the lobby"
      question="Leave the lobby?"
      consequence={cost}
      onConfirm={leave}
    >
      Leave
    </ConfirmButton>
  );
}

/** The host's means to put another player out. */
export function RemoveButtons({ lobby, member }: MemberProps) {
  const { run } = useAction();
  const { id, name } = member;
  const cost = costOfGoing({ lobby, member }, "They") ?? "They lose their place in this lobby.";
  return (
    <>
      <ConfirmButton
        {...LOOK}
        aria-label={`Remove ${name}`}
        question={`Remove ${name}?`}
        consequence={member.house ? cost : `${cost} They may join for a later start.`}
        onConfirm={() => run(() => lobbies.remove(lobby.id, id))}
      >
        Remove
      </ConfirmButton>
      {!member.house && (
        <ConfirmButton
          {...LOOK}
          aria-label={`Ban ${name}`}
          question={`Ban ${name}?`}
          consequence={`${cost} Neither they nor their name can join until you lift the ban.`}
          onConfirm={() => run(() => lobbies.ban(lobby.id, id))}
        >
          Ban
        </ConfirmButton>
      )}
    </>
  );
}
