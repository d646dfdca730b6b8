//! Opens a real window on an X server of its own, uses it, and looks at that server's screen.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// Sends a sample's window a key, a resize and the wheel, closes it, and gives the sample's output.
///
/// `command` opens a window of 120 × 100 with this title. Its scene is bright in places, fills much of
/// the window's height, and is all red after the key `c`. The test needs Xvfb and xdotool.
pub fn use_window(title: &str, mut command: Command) -> String {
    let desktop = Desktop::start(title);
    // A pipe could fill up, and stop the sample.
    let output = desktop.folder.path().join("output");
    command.env("DISPLAY", &desktop.display).stdout(std::fs::File::create(&output).unwrap());
    let mut sample = Process(command.spawn().unwrap());
    desktop.wait_until(|sight| sight.size == [120, 100] && sight.bright > 10 && sight.red == 0);

    desktop.xdotool("windowfocus --sync");
    desktop.xdotool("key --window 0 c");
    desktop.wait_until(|sight| sight.red > 1000 && sight.bright == 0);

    // The scene is drawn anew, in the middle. Had it been stretched, it would be far wider.
    desktop.xdotool("windowsize 360 100");
    let spans = |sight: &Sight, most: usize| {
        sight
            .red_columns
            .is_some_and(|[left, right]| left < 180 && right > 180 && right - left < most)
    };
    desktop.wait_until(|sight| sight.size == [360, 100] && sight.red > 1000 && spans(sight, 130));

    desktop.xdotool("mousemove 50 50 click --window 0 --repeat 12 --delay 1 5");
    desktop.wait_until(|sight| sight.red < 500 && spans(sight, 50));

    desktop.xdotool("key --window 0 Escape");
    desktop.wait_until(|sight| sight.size == [0, 0]);
    let status = sample.0.wait().unwrap();
    let report = std::fs::read_to_string(output).unwrap();
    assert!(status.success() && report.contains("in a window, 360 × 100"), "{report}");
    report
}

/// Only a test that is going to fail waits this long.
const PATIENCE: Duration = Duration::from_secs(180);

const RED: [u8; 3] = [255, 0, 0];

/// A process that does not outlive the test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Xvfb, which keeps its screen in a file. It is black where there is no window.
struct Desktop {
    _server: Process,
    display: String,
    folder: TempDir,
    title: String,
}

/// The window, as the screen shows it.
#[derive(Debug, Default)]
struct Sight {
    size: [usize; 2],
    red: usize,
    /// How many pixels are bright in green, which pure red is not.
    bright: usize,
    /// The leftmost and the rightmost red pixel.
    red_columns: Option<[usize; 2]>,
}

impl Desktop {
    fn start(title: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(
            "-displayfd 1 -nolisten tcp -noreset -br -nocursor -screen 0 400x300x24".split(' '),
        );
        xvfb.arg("-fbdir").arg(folder.path()).stdout(Stdio::piped());
        let mut server = Process(xvfb.spawn().expect("Xvfb is not installed"));
        // It prints its display's number when it is ready.
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.trim().is_empty(), "Xvfb did not start");
        Self {
            _server: server,
            display: format!(":{}", number.trim()),
            folder,
            title: format!("^{title}$"),
        }
    }

    /// Does something to the sample's window.
    fn xdotool(&self, action: &str) {
        let mut xdotool = Command::new("xdotool");
        xdotool.args(["search", "--name", &self.title]).args(action.split(' '));
        let status = xdotool.env("DISPLAY", &self.display).status();
        assert!(status.expect("xdotool is not installed").success(), "{action}");
    }

    /// The file is in the XWD format: a header, colours of 12 bytes, and pixels as blue, green, red.
    fn look(&self) -> Sight {
        let file = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let field = |number: usize| u32::from_be_bytes(file.as_chunks().0[number]) as usize;
        let rows = file[field(0) + 12 * field(19)..].chunks_exact(field(12));
        let mut sight = Sight::default();
        for (y, row) in rows.enumerate() {
            for (x, &[blue, green, red, _]) in row.as_chunks().0.iter().enumerate() {
                if [red, green, blue] != [0; 3] {
                    sight.size = [sight.size[0].max(x + 1), y + 1];
                }
                if [red, green, blue] == RED {
                    sight.red += 1;
                    let [left, right] = sight.red_columns.unwrap_or([x, x]);
                    sight.red_columns = Some([left.min(x), right.max(x)]);
                }
                sight.bright += usize::from(green > 128);
            }
        }
        sight
    }

    #[track_caller]
    fn wait_until(&self, condition: impl Fn(&Sight) -> bool) {
        let start = Instant::now();
        while !condition(&self.look()) {
            assert!(start.elapsed() < PATIENCE, "the screen still shows {:?}", self.look());
            std::thread::yield_now();
        }
    }
}
