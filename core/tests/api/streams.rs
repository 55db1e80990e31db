//! The cursors and the feed.

use byteflip::{
    Endian::{Big, Little},
    Error, Feed, Reader, Writer,
};

#[test]
fn a_reader_that_runs_out_says_where_and_stays_put() {
    let mut reader = Reader::new(&[9, 0, 1, 0, 2, 0, 3, 7, 8], Big);
    let mut pair = [0_u16; 2];
    assert_eq!(reader.read::<u8>(), Ok(9));
    reader.read_into(&mut pair).unwrap();
    assert_eq!(pair, [1, 2]);
    assert_eq!(
        reader.read::<u64>(),
        Err(Error::Truncated {
            offset: 5,
            needed: 8,
            available: 4
        })
    );
    assert!(reader.view::<u32>(usize::MAX / 4 + 1).is_err());
    assert_eq!(reader.view::<u16>(1).unwrap().first(), Some(3));
    assert_eq!(reader.bytes(1).unwrap(), [7]);
    assert_eq!((reader.position(), reader.remaining()), (8, &[8][..]));
}

#[test]
fn a_writer_that_runs_out_writes_nothing() {
    let mut bytes = [0xEE; 8];
    let mut writer = Writer::new(&mut bytes, Little);
    writer.write(&0x0102_u16).unwrap();
    writer.write_all(&[0x0304_u16, 0x0506]).unwrap();
    assert_eq!(
        writer.write_all(&[0_u8; 3]),
        Err(Error::Truncated {
            offset: 6,
            needed: 3,
            available: 2
        })
    );
    assert_eq!(writer.position(), 6);
    assert_eq!(bytes, [2, 1, 4, 3, 6, 5, 0xEE, 0xEE]);
}

#[test]
fn a_feed_gives_the_same_records_however_the_stream_is_cut() {
    let expected: Vec<u32> = (0..40).map(|index| 0x0102_0304 * index).collect();
    let stream: Vec<u8> = expected
        .iter()
        .flat_map(|value| value.to_be_bytes())
        .collect();
    for chunk_len in 1..=stream.len() {
        for room in 1..=4 {
            let (mut pushing, mut filling) = (Feed::<u32>::new(Big), Feed::<u32>::new(Big));
            let (mut pushed, mut filled) = (Vec::new(), Vec::<u32>::new());
            for mut chunk in stream.chunks(chunk_len) {
                pushing.push(chunk, |value| pushed.push(value));
                while !chunk.is_empty() {
                    filled.extend(&*filling.fill(&mut chunk, &mut [0; 4][..room]));
                }
                assert_eq!(
                    (filled.len(), filling.pending()),
                    (pushed.len(), pushing.pending())
                );
            }
            assert_eq!(
                (&pushed, &filled),
                (&expected, &expected),
                "chunks of {chunk_len}"
            );
            assert_eq!((pushing.finish(), filling.finish()), (Ok(()), Ok(())));
        }
    }
}

#[test]
fn a_feed_reports_and_drops_a_partial_record() {
    let mut feed = const { Feed::<u32>::new(Little) };
    feed.push(&[1, 2, 3], |_| panic!("no record is whole"));
    assert_eq!(
        (feed.pending(), feed.finish()),
        (
            3,
            Err(Error::Ragged {
                len: 3,
                record_size: 4
            })
        )
    );

    let mut chunk = &[4][..];
    assert_eq!((feed.fill(&mut chunk, &mut []).len(), chunk.len()), (0, 1));
    feed.reset();
    assert_eq!(feed.fill(&mut &[5, 0, 0, 0][..], &mut [0; 2]), [5]);
}
