// The inn.

fn arrive() {
    spawn_at("innkeeper", "villager", #{ team: "#c84860", on_click: "talk" });
    for team in ["#587838", "#806040"] {
        spawn_at("villager", "start", #{
            team: team, moves: "wander", speed: 1, x: 4, y: -4, spread: 2, on_click: "gossip",
        });
    }
}

fn talk() {
    if has("key") {
        say("Mara", "You look worn out. The beds are free to heroes.");
    } else {
        say("Mara", "The key to the mine? I hid it in the chest by the watchtower.");
        say("Mara", "Take the steps behind my inn, and cross the high bridge.");
        add("mara", 1);
        goal("Open the chest by the watchtower");
    }
}

fn gossip() {
    say("Guest", "There is a spring in the mine that mends any wound. Or so I was told.");
}

fn rest() {
    heal(100);
    say("You rest a while, and feel whole again.");
}

fn leave() {
    travel("village.tmx", "from_house");
}
