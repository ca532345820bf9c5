import { Card } from "@ui/basics/Card";
import { CodeBlock } from "@ui/basics/CodeBlock";
import { Select } from "@ui/basics/Field";
import { fileSize } from "@ui/league/figures";
import type { Package, Platform } from "@wire";
import { Loaded } from "../shell/Loaded";
import { useServerUrl } from "../shell/useServerUrl";
import { reads } from "../store/reads";
import { COMPUTER_CHOICES, COMPUTERS } from "./computers";
import { packagesFor, pathOf, pipCommands } from "./installing";

interface InstallCardProps {
  platform: Platform;
  onChange: (platform: Platform) => void;
}

export function InstallCard({ platform, onChange }: InstallCardProps) {
  const read = reads.usePackagesQuery();
  return (
    <Card title="1. Install Parlor">
      <Select label="Your computer" value={platform} choices={COMPUTER_CHOICES} onChange={onChange} />
      <Loaded read={read} what="ways to install">
        {(packages) => <Instructions platform={platform} packages={packages} />}
      </Loaded>
    </Card>
  );
}

function Instructions({ platform, packages }: { platform: Platform; packages: Package[] }) {
  const server = useServerUrl();
  const { system } = COMPUTERS[platform];
  const { wheel, archive, source } = packagesFor(platform, packages);
  const forPip = wheel ?? source;
  return (
    <>
      {archive && !wheel && <ArchiveNote archive={archive} />}
      {wheel ? (
        <p className="muted">
          With Python 3.10 or later, this gives you the <code>parlor</code> command, and the rules as a Python module.
        </p>
      ) : (
        <BuildNeeds hasSource={!!source} />
      )}
      <CodeBlock shell label="the install command">
        {pipCommands(system, forPip ? server + pathOf(forPip) : ".")}
      </CodeBlock>
      {system === "windows" ? (
        <p className="muted small">
          If <code>parlor</code> is not found afterwards, write <code className="unbroken">py -m parlor_games</code> in
          its place.
        </p>
      ) : (
        <p className="muted small">Run the second command again in each new terminal.</p>
      )}
      {archive && wheel && <ArchiveNote archive={archive} className="muted small" />}
      {!archive && !forPip && (
        <p className="muted small">
          For the command alone, run <code className="unbroken">cargo install --path . --locked</code> in that folder.
        </p>
      )}
    </>
  );
}

function ArchiveNote({ archive, className }: { archive: Package; className?: string }) {
  return (
    <p className={className}>
      For the command alone, which needs no Python, unpack{" "}
      <a href={pathOf(archive)} download>
        this archive
      </a>{" "}
      ({fileSize(archive.size)}) and put <code>parlor</code> on your path.
    </p>
  );
}

/** The source that a site hands out has the web app built already, so it needs no Node.js. */
function BuildNeeds({ hasSource }: { hasSource: boolean }) {
  return (
    <>
      <p className="muted">
        This site has no ready-made Python package for your computer, so pip has to build one. That takes about a
        quarter of an hour, and needs a C compiler, Python 3.10 or later, {!hasSource && "Node.js 20.19 or later, "}
        and <a href="https://rustup.rs">Rust</a> 1.94 or later.
      </p>
      {!hasSource && (
        <p className="muted">Ask whoever runs this site for Parlor's source, and run this in its folder:</p>
      )}
    </>
  );
}
