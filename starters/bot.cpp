// A Parlor bot for any ruleset: it reads one position a line and prints one move a turn.

#include <cstdlib>
#include <iostream>
#include <random>
#include <string>
#include <vector>

struct Json {
  bool is_null = false;
  double number = 0;  // True is 1, and false is 0.
  std::string text;
  std::vector<Json> items;  // Those of a list, or the values of an object.
  std::vector<std::string> keys;

  const Json& operator[](size_t index) const { return items.at(index); }
  const Json& operator[](const std::string& key) const {
    static const Json missing{true, 0, {}, {}, {}};
    for (size_t index = 0; index < keys.size(); index++) {
      if (keys[index] == key) return items[index];
    }
    return missing;
  }
};

std::string choose(const Json& turn) {
  // Make it smarter here. turn["state"] is the board and turn["time_ms"].number your time.
  // In uttt, turn["state"]["cells"][4][0].number is the seat that has that cell, unless it is_null.
  // To log, use std::cerr: standard output is only for moves.
  static std::mt19937 random{std::random_device{}()};
  const std::vector<Json>& legal = turn["legal"].items;
  return legal[random() % legal.size()].text;
}

// These two read JSON as Parlor writes it, with no blanks between tokens.

std::string read_text(const std::string& line, size_t& at) {
  std::string text;
  for (at++; line.at(at) != '"'; at++) {
    if (line[at] != '\\') {
      text += line[at];
    } else if (line.at(++at) == 'u') {
      // Parlor writes only control characters in this way.
      text += static_cast<char>(std::stoi(line.substr(at + 1, 4), nullptr, 16));
      at += 4;
    } else {
      size_t known = std::string("bfnrt").find(line[at]);
      text += known == std::string::npos ? line[at] : "\b\f\n\r\t"[known];
    }
  }
  at++;
  return text;
}

Json read_json(const std::string& line, size_t& at) {
  Json value;
  char first = line.at(at);
  if (first == '"') {
    value.text = read_text(line, at);
  } else if (first == '[' || first == '{') {
    for (at++; line.at(at) != ']' && line[at] != '}'; at += line[at] == ',') {
      if (first == '{') {
        value.keys.push_back(read_text(line, at));
        at++;
      }
      value.items.push_back(read_json(line, at));
    }
    at++;
  } else {
    std::string word = line.substr(at, line.find_first_of(",]}", at) - at);
    at += word.size();
    value.is_null = word == "null";
    value.number = word == "true" ? 1 : std::strtod(word.c_str(), nullptr);
  }
  return value;
}

int main() {
  std::ios::sync_with_stdio(false);
  for (std::string line; std::getline(std::cin, line);) {
    size_t at = 0;
    Json message = read_json(line, at);
    if (message["type"].text == "turn") std::cout << choose(message) << std::endl;
  }
}
