import { Card } from "@ui/basics/Card";
import { Link } from "@ui/basics/Link";
import { LANGUAGE_NAMES } from "@ui/league/figures";
import { duration, listed } from "@ui/text";
import type { Language } from "@wire";
import { DownloadButton } from "./DownloadButton";
import { apiPath } from "./paths";
import { useLeague } from "./useLeague";

const STARTERS: Language[] = ["python", "javascript", "java", "cpp", "rust"];

export function StarterCard() {
  const { league } = useLeague();
  const { languages } = league;
  const offered = STARTERS.filter((language) => languages.length === 0 || languages.includes(language));
  return (
    <Card title={offered.length > 0 ? "Begin with a starter" : "What a bot may use"}>
      <p className="muted">
        A bot has {duration(league.move_time_ms)} of CPU time a move, and {league.memory_mib} MiB of memory.{" "}
        {languages.length > 0 && `This league takes ${listed(languages.map((it) => LANGUAGE_NAMES[it]))}. `}
        <Link href="/write-a-bot">The guide</Link> says how to install Parlor and try a bot at home.
      </p>
      <div className="row">
        {offered.map((language) => (
          <DownloadButton
            key={language}
            small
            path={`${apiPath(league, "starter")}?language=${language}`}
            fileName={`starter-${language}.zip`}
          >
            {LANGUAGE_NAMES[language]}
          </DownloadButton>
        ))}
        {offered.includes("python") && (
          <DownloadButton
            small
            path={`${apiPath(league, "starter")}?language=python&search=true`}
            fileName="starter-python-search.zip"
          >
            Python, looking ahead
          </DownloadButton>
        )}
      </div>
    </Card>
  );
}
