// A Parlor bot for any ruleset: it reads one position a line and prints one move a turn.

#include <iostream>
#include <random>
#include <string>
#include <vector>

using Moves = std::vector<std::string>;

std::string choose(const Moves& legal, [[maybe_unused]] const Moves& moves) {
  // Make it smarter here. `moves` is the game so far; a JSON library reads `state`.
  // To log, use std::cerr: standard output is only for moves.
  static std::mt19937 random{std::random_device{}()};
  return legal[random() % legal.size()];
}

// The list of moves under `key`. Parlor writes no blanks between tokens, and no move has an escape.
Moves list(const std::string& line, const std::string& key) {
  Moves found;
  size_t at = line.find('[', line.find('"' + key + "\":[")) + 1;
  while (line[at] == '"') {
    size_t end = line.find('"', at + 1);
    found.push_back(line.substr(at + 1, end - at - 1));
    at = end + (line[end + 1] == ',' ? 2 : 1);
  }
  return found;
}

int main() {
  std::ios::sync_with_stdio(false);
  for (std::string line; std::getline(std::cin, line);) {
    if (line.find(R"("type":"turn")") != std::string::npos) {
      std::cout << choose(list(line, "legal"), list(line, "moves")) << std::endl;
    }
  }
}
